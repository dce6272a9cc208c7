"""Small web sites on loopback, and the real spiders in processes of their own to crawl them."""

import multiprocessing
import socket
import threading
from contextlib import contextmanager, suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib import import_module
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

import pytest
from django.db import connections
from scrapy.utils.misc import walk_modules_iter

from crawler.arrivals import Arrivals
from crawler.readers.web import extract
from crawler.records import Incoming
from crawler.spiders import run
from ml.messages import UserError, no_progress
from monitor.intake import crawling
from tests.press import HARMLESS

LOOPBACK = "127.0.0.1"
NAMES = (LOOPBACK, "haber.test", "other.test")
"""All that a crawl can resolve, and each is the test's own server."""


class Reply(NamedTuple):
    status: int = 200
    body: str | bytes = b""
    headers: dict = {}


def moved(to, status=302, **headers):
    return Reply(status, headers={"Location": to, **headers})


def in_turn(*replies):
    """A page that gives each reply once, and then stays with the last."""
    left = list(replies)
    return lambda visit: left.pop(0) if len(left) > 1 else left[0]


def stall(visit):
    visit.server.closing.wait()
    return 500


class Visit(BaseHTTPRequestHandler):
    """A page is a `Reply`, its body, its status, or a function of the visit that gives one."""

    def do_GET(self):
        self.server.visits.append(self)
        reply = self.server.pages.get(self.path, 404)
        while callable(reply):
            reply = reply(self)
        if not isinstance(reply, Reply):
            reply = Reply(reply) if isinstance(reply, int) else Reply(body=reply)
        headers, body = reply.headers, reply.body
        if isinstance(body, str):
            headers = {"Content-Type": "text/html; charset=windows-1254", **headers}
            body = body.encode("cp1254")
        with suppress(ConnectionError):
            self.send_response(reply.status)
            for name, value in {"Content-Length": len(body), **headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

    def do_POST(self):
        sent = self.rfile.read(int(self.headers["Content-Length"])).decode()
        self.form = dict(parse_qsl(sent, encoding="cp1254"))
        self.do_GET()

    def log_message(self, *line):
        pass


class Site(ThreadingHTTPServer):
    def __init__(self):
        super().__init__((LOOPBACK, 0), Visit)
        self.pages, self.visits, self.closing = {}, [], threading.Event()

    def address(self, path="", host=LOOPBACK):
        return f"http://{host}:{self.server_port}{path}"

    @property
    def asked(self):
        return [visit.path for visit in self.visits]


@contextmanager
def serving(site):
    with site:
        threading.Thread(target=site.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield site
        finally:
            site.closing.set()
            site.shutdown()


@pytest.fixture
def site(transactional_db, archive, settings):
    """A web site that crawls are allowed to visit."""
    settings.MERCEK_CRAWL_HOSTS = [LOOPBACK]
    with serving(Site()) as served:
        yield served


def hurry_stalls(site, monkeypatch):
    """Only the pages that stall time out soon, so a slow machine fails no other."""

    class Hurry:
        def process_request(self, request):
            if site.pages.get(urlsplit(request.url).path) is stall:
                request.meta["download_timeout"] = 0.2

    monkeypatch.setitem(run.SETTINGS["DOWNLOADER_MIDDLEWARES"], Hurry, 950)


def _resolve(name):
    if name not in NAMES:
        raise socket.gaierror(name)
    return LOOPBACK


@cache
def _load_once():
    """What every fork would otherwise load for itself."""
    for package in ("downloadermiddlewares", "spidermiddlewares"):
        list(walk_modules_iter(f"scrapy.{package}"))
    import_module("scrapy.core.downloader.handlers.http11")
    extract(news_page("Haber", HARMLESS).encode())
    Arrivals([Incoming(text=f"{HARMLESS} Yeni.")]).read()


@contextmanager
def forked(work):
    """Twisted starts once in a process. A fork has our libraries and our settings."""
    context = multiprocessing.get_context("fork")
    ours, theirs = context.Pipe()

    def child():
        socket.gethostbyname = _resolve
        try:
            theirs.send(work())
        except UserError as error:
            theirs.send(str(error))

    _load_once()
    connections.close_all()
    process = context.Process(target=child)
    process.start()
    theirs.close()
    try:
        yield ours
    finally:
        process.kill()
        process.join()


def apart(work):
    """What the work returns, or the words of its `UserError`."""
    with forked(work) as outcome:
        assert outcome.poll(120)
        return outcome.recv()


def crawl(source, **how):
    """Do a crawl's job, and give its record."""
    apart(lambda: crawling.crawl_source(no_progress, source_id=source.id, **how))
    source.refresh_from_db()
    return source.crawls.first()


def news_page(title, text, head=""):
    paragraphs = "".join(f"<p>{text} {title}, {n}. gün de konuşuldu.</p>" for n in range(1, 5))
    return (
        f"<html><head><title>{title}</title>{head}</head><body><nav><a href='/'>Ana sayfa</a></nav>"
        f"<article><h1>{title}</h1>{paragraphs}</article></body></html>"
    )


def rss(*links, date=""):
    dated = f"<pubDate>{date}</pubDate>" if date else ""
    items = "".join(f"<item><title>Haber {a}</title><link>{a}</link>{dated}</item>" for a in links)
    return f'<?xml version="1.0"?><rss version="2.0"><channel>{items}</channel></rss>'.encode()


def sitemap(days, root="urlset"):
    """`days` has the day of each address, or None."""
    tag = "url" if root == "urlset" else "sitemap"
    items = "".join(
        f"<{tag}><loc>{url}</loc>{f'<lastmod>{day}</lastmod>' if day else ''}</{tag}>"
        for url, day in days.items()
    )
    return f'<{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{items}</{root}>'.encode()
