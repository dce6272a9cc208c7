"""The real spider, in its own process, against small archives that these tests serve."""

import io
import json
import threading
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from django.conf import settings
from django.utils import timezone
from PIL import Image

from crawler.models import Article, Source
from crawler.spiders.addresses import may_fetch
from tests.press import HARMLESS, NO_GROUP
from tests.processes import mercek

pytestmark = pytest.mark.django_db(transaction=True)

TODAY = timezone.localdate()
LONG_AGO = TODAY - timedelta(20)


class Site(BaseHTTPRequestHandler):
    """A page is its body, a status code, or a 1-tuple with where it has moved to."""

    def do_GET(self):
        self.server.asked.append(self.path)
        page = self.server.pages.get(self.path, 404)
        self.send_response({int: page, tuple: 302}.get(type(page), 200))
        if isinstance(page, tuple):
            self.send_header("Location", page[0])
        if isinstance(page, str):
            self.send_header("Content-Type", "text/html; charset=windows-1254")
            page = page.encode("cp1254")
        self.end_headers()
        self.wfile.write(page if isinstance(page, bytes) else b"")

    def log_message(self, *line):
        pass


@pytest.fixture
def site():
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server:
        server.pages, server.asked = {}, []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        Source.objects.create(
            name="Arşiv",
            list_address=f"http://127.0.0.1:{server.server_port}/{{date}}",
            first_day=LONG_AGO,
            delay=0,
            clipping_links="a.k",
            next_link="a.next",
            text_selector=".text",
            title_selector="h1",
            outlet_selector=".outlet",
            page_selector=".page",
            scan_selector="img",
        )
        yield server
        server.shutdown()


def listing(*addresses, then=""):
    links = "".join(f'<a class="k" href="{address}">k</a>' for address in addresses)
    return links + (f'<a class="next" href="{then}">next</a>' if then else "")


def clipping(text, extra=""):
    return f'<html><h1>Başlık</h1>{extra}<div class="text">{text}</div></html>'


def picture(kind):
    file = io.BytesIO()
    Image.new("L", (8, 8)).save(file, kind)
    return file.getvalue()


def crawl(hosts="127.0.0.1"):
    return mercek(settings.MERCEK_HOME, "crawl", MERCEK_CRAWL_HOSTS=hosts)


def test_a_crawl_reads_lists_further_pages_clippings_and_scans_once(site):
    about = '<b class="outlet">Açık Pervaz</b>'
    site.pages |= {
        f"/{TODAY}": listing("/1", "/2", then="/more"),
        "/more": listing("/3", "/4", then=f"/{TODAY}"),
        "/1": clipping(
            f"<p>{HARMLESS}<br>\nSatır.</p><p>Son.</p>",
            f'{about}<b class="page">4</b><img src="/s">',
        ),
        "/2": clipping(f"{NO_GROUP}<script>x()</script>", '<img src="/s">'),
        "/3": clipping("", '<img src="/s">'),
        "/4": clipping("Taraması bozuk olan haber de saklanır.", '<img src="/bad">'),
        "/s": picture("TIFF"),
        "/bad": b"<svg onload='x()'/>",
    }
    result = crawl()
    assert json.loads(result.stdout) == {"source": "Arşiv", "added": 4, "problems": 1}
    assert "/bad: the scan is not" in result.stderr
    first, second, empty, unscanned = Article.objects.order_by("url")
    assert first.text == f"{HARMLESS}\nSatır.\n\nSon."
    assert (str(first.outlet), str(first.date), first.page) == ("Açık Pervaz", str(TODAY), "4")
    assert first.queue_item.reason in ("group", "random")
    assert (second.text, second.date) == (NO_GROUP, TODAY)
    assert first.scan == second.scan == empty.scan
    assert Image.open(first.scan.file.path).format == "PNG"
    assert empty.quarantined
    assert unscanned.scan is None

    site.asked.clear()
    assert json.loads(crawl().stdout)["added"] == 0
    assert f"/{TODAY}" in site.asked
    assert not {"/1", "/s", f"/{LONG_AGO}"} & set(site.asked)


def test_what_failed_is_reported_and_fetched_by_the_next_crawl(site):
    site.pages |= {f"/{LONG_AGO}": listing("/1", "/2"), "/1": clipping(HARMLESS), "/2": 503}
    [problem] = [line for line in crawl().stderr.splitlines() if not line.startswith("Reading")]
    assert problem.endswith("/2: the server answered 503")
    site.pages["/2"] = clipping(NO_GROUP)
    assert json.loads(crawl().stdout)["added"] == 1


def test_days_that_redirect_to_a_maintenance_page_are_fetched_later(site):
    days = [LONG_AGO + timedelta(number) for number in range(3)]
    site.pages |= {f"/{day}": ("/bakim",) for day in days}
    site.pages |= {"/bakim": "<p>Bakım</p>", f"/{TODAY}": listing("/1"), "/1": clipping(HARMLESS)}
    assert json.loads(crawl().stdout)["problems"] == 3
    site.pages |= {f"/{LONG_AGO}": listing("/2"), "/2": clipping(NO_GROUP)}
    assert json.loads(crawl().stdout)["added"] == 1


def test_one_odd_page_is_only_a_problem_but_a_redesign_fails_the_crawl(site):
    site.pages |= {f"/{TODAY}": listing("/1", "/2"), "/1": clipping(HARMLESS), "/2": "<p>Foto</p>"}
    crawl()
    assert json.loads(crawl().stdout) == {"source": "Arşiv", "added": 0, "problems": 1}
    site.pages[f"/{TODAY}"] = '<a class="yeni" href="/3">k</a>'
    assert "no link that matches" in crawl().stderr


def test_robots_txt_is_obeyed_and_links_to_files_are_not_followed(site, tmp_path):
    secret = tmp_path / "secret.html"
    secret.write_text(clipping("Gizli."), "utf-8")
    site.pages |= {
        "/robots.txt": b"User-agent: *\nDisallow: /closed",
        f"/{TODAY}": listing("/closed", secret.as_uri(), "javascript:void(0)", "/1"),
        "/closed": clipping(NO_GROUP),
        "/1": clipping(HARMLESS),
    }
    crawl()
    assert [article.text for article in Article.objects.all()] == [HARMLESS]
    assert "/closed" not in site.asked


def test_a_loopback_archive_is_refused_unless_its_host_is_allowed(site):
    result = crawl(hosts="")
    assert result.returncode == 1
    assert result.stderr.count("\n") == 1, result.stderr
    assert "MERCEK_CRAWL_HOSTS" in result.stderr
    assert not site.asked


def test_a_redirect_to_a_host_that_is_not_allowed_is_refused(site):
    moved = (f"http://localhost:{site.server_port}/inside",)
    site.pages |= {f"/{TODAY}": listing("/1"), "/1": moved, "/inside": clipping(HARMLESS)}
    assert "localhost is a private address" in crawl().stderr
    assert "/inside" not in site.asked


@pytest.mark.parametrize(
    ("pages", "advice"),
    [
        ({}, "Check its address"),
        ({f"/{TODAY}": "<p>Giriş yapın</p>"}, "no link that matches a.k"),
        ({f"/{TODAY}": listing("/1"), "/1": "<p>Başka</p>"}, "Check its selectors"),
    ],
)
def test_a_source_that_cannot_be_read_never_looks_like_a_calm_day(site, pages, advice):
    site.pages |= pages
    result = crawl()
    assert result.returncode == 1
    assert advice in result.stderr
    assert Source.objects.get().complete_through is None


@pytest.mark.parametrize("address", ["10.1.2.3", "192.168.0.1", "127.0.0.1", "100.64.0.1", "::1"])
def test_only_public_addresses_pass_the_rule(address):
    assert not may_fetch("archive.example", address)
    assert may_fetch("archive.example", "93.184.216.34")
