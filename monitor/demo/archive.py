"""A press-clipping archive on loopback, for the real spider to crawl."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from django.template.loader import render_to_string

from monitor.demo.samples import Sample
from monitor.demo.scans import draw_scan
from monitor.server import LOOPBACK

PER_PAGE = 3
SELECTORS = {
    "clipping_links": "a.kupur",
    "next_link": "a[rel=next]",
    "text_selector": ".metin",
    "title_selector": "h1",
    "outlet_selector": ".yayin",
    "scope_selector": ".kapsam",
    "date_selector": ".tarih",
    "page_selector": ".sayfa",
    "type_selector": ".tur",
    "scan_selector": "img.tarama",
}


class Archive:
    def __init__(self, published: Callable[[], Sequence[Sample]], today: date) -> None:
        self._published = published
        self._today = today

    @contextmanager
    def serving(self) -> Iterator[str]:
        """Serve on a free port, and give the address of a day's list."""
        answer = self._answer

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                body = answer(self.path)
                self.send_response(HTTPStatus.OK if body else HTTPStatus.NOT_FOUND)
                is_scan = self.path.startswith("/tarama/")
                self.send_header("Content-Type", "image/png" if is_scan else "text/html")
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                self.wfile.write(body)

            def log_message(self, *_line: object, **_names: object) -> None:
                pass

        with ThreadingHTTPServer((LOOPBACK, 0), Handler) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            try:
                yield f"http://{LOOPBACK}:{server.server_port}/gun/{{date}}/1"
            finally:
                server.shutdown()

    def _answer(self, path: str) -> bytes:
        by_id = {sample.id: sample for sample in self._published()}
        match path.strip("/").split("/"):
            case ["gun", day, page] if page.isdecimal():
                listed = [s for s in by_id.values() if str(s.day(self._today)) == day]
                end = int(page) * PER_PAGE
                following = int(page) + 1 if len(listed) > end else None
                shown = listed[end - PER_PAGE : end]
                return _page("list", {"day": day, "samples": shown, "following": following})
            case ["kupur", key] if key in by_id:
                sample = by_id[key]
                return _page("clipping", {"sample": sample, "day": sample.day(self._today)})
            case ["tarama", key] if key in by_id:
                return draw_scan(by_id[key])
        return b""


def _page(name: str, context: dict[str, object]) -> bytes:
    return render_to_string(f"demo/{name}.html", context).encode()
