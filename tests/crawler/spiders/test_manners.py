"""What the spiders obey and refuse. No name resolves to anything but the test's own server."""

import asyncio
import ssl
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.utils import timezone
from django.utils.http import http_date
from scrapy.resolver import CachingThreadedResolver
from twisted.internet.defer import succeed
from twisted.internet.error import DNSLookupError

from crawler.models import Source
from crawler.spiders import manners, run
from crawler.spiders.addresses import PublicResolver, may_fetch
from ml.messages import no_progress
from monitor.intake.crawling import crawl_source
from monitor.intake.schedule import post_due_crawls
from monitor.jobs.models import Job
from tests.crawler.spiders.archives import TODAY, clipping, describe, listing, numbered
from tests.press import HARMLESS
from tests.sites import Reply, Site, apart, crawl, in_turn, moved, rss, serving, stall


def waits_in_crawl(source):
    """The waits that a crawl asks for. They are skipped, on a clock that only they move."""

    def work():
        waits, start = [], timezone.now() + timedelta(1)
        manners.timezone = SimpleNamespace(now=lambda: start + timedelta(seconds=sum(waits)))
        manners.asyncio = SimpleNamespace(sleep=lambda s: waits.append(s) or asyncio.sleep(0))
        crawl_source(no_progress, source_id=source.id)
        return list(filter(None, waits))

    return apart(work)


def test_robots_txt_is_obeyed_and_links_to_files_are_not_followed(site, tmp_path):
    secret = tmp_path / "secret.html"
    secret.write_text(clipping("Gizli."), "utf-8")
    site.pages |= {
        "/robots.txt": b"User-agent: Mercek\nDisallow: /closed",
        f"/{TODAY}": listing("/closed", secret.as_uri(), "javascript:void(0)", "/2", "/3", "/1"),
        "/closed": clipping("Kapalı."),
        "/1": clipping(HARMLESS),
        "/2": moved(secret.as_uri()),
        "/3": moved("/closed"),
    }
    source = describe(site)
    assert "robots.txt forbids" in crawl(source).problems[0].words
    assert [article.text for article in source.articles.all()] == [HARMLESS]
    assert "/closed" not in site.asked


@pytest.mark.parametrize(
    ("reply", "words"),
    [(500, "robots.txt gives an error"), (429, "robots.txt gives an"), (stall, "did not answer")],
)
def test_nothing_is_fetched_while_robots_txt_cannot_be_had(site, settings, reply, words):
    settings.MERCEK_CRAWL_TIMEOUT = 0.5 if reply is stall else 30
    site.pages |= numbered(1) | {"/robots.txt": reply}
    assert words in crawl(describe(site)).why_failed
    assert set(site.asked) <= {"/robots.txt"}  # a slow server may not have seen even that


@pytest.mark.parametrize(("delay", "rules"), [(30, b""), (0, b"User-agent: *\nCrawl-delay: 30")])
def test_requests_to_a_host_are_spaced_by_the_delay_or_by_robots_txt(site, delay, rules):
    site.pages |= numbered(2) | {"/robots.txt": rules}
    waits = waits_in_crawl(describe(site, first_day=TODAY, delay=delay))
    assert waits == [30, 30, 30]


def test_a_short_retry_after_is_waited_for(site):
    busy = Reply(429, headers={"Retry-After": 100})
    site.pages |= {f"/{TODAY}": listing("/1"), "/1": in_turn(busy, clipping(HARMLESS))}
    source = describe(site, first_day=TODAY)
    assert waits_in_crawl(source) == [100]
    assert source.articles.count() == 1


@pytest.mark.parametrize("as_date", [False, True])
def test_a_long_retry_after_holds_off_every_crawl_until_then(site, as_date):
    until = timezone.now() + timedelta(hours=3)
    busy = Reply(503, headers={"Retry-After": http_date(until.timestamp()) if as_date else 10800})
    site.pages |= numbered(3) | {f"/{TODAY}/1": busy}
    source = describe(site)
    done = crawl(source)
    assert (done.fault, done.added, site.asked[-1]) == ("paused", 1, f"/{TODAY}/1")
    assert abs(source.paused_until - until) < timedelta(minutes=2)

    site.visits.clear()
    post_due_crawls()
    assert not Job.objects.filter(kind="crawl").exists()
    assert (crawl(source).fault, site.asked) == ("paused", [])


def test_a_page_that_always_asks_for_a_wait_does_not_hold_up_the_others(site):
    site.pages |= numbered(2) | {f"/{TODAY}/0": Reply(503, headers={"Retry-After": 3600})}
    source = describe(site, first_day=TODAY)
    crawl(source)
    Source.objects.update(paused_until=None)
    assert crawl(source).added == 1


def test_a_page_past_the_size_limit_is_refused(site, monkeypatch):
    monkeypatch.setitem(run.SETTINGS, "DOWNLOAD_MAXSIZE", 1000)
    site.pages |= numbered(2) | {f"/{TODAY}/0": clipping("uzun " * 1000)}
    assert "larger than" in crawl(describe(site)).problems[0].words


def test_a_certificate_that_nobody_vouches_for_is_refused(site, settings, tmp_path):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=haber.test")
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now, now + timedelta(1))
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("haber.test")]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    (tmp_path / "site.pem").write_bytes(
        certificate.public_bytes(pem)
        + key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "site.pem")
    secure = Site()
    secure.socket = context.wrap_socket(secure.socket, server_side=True)
    settings.MERCEK_CRAWL_HOSTS = ["haber.test"]
    with serving(secure):
        feed = secure.address("/rss", "haber.test").replace("http:", "https:")
        done = crawl(Source.objects.create(kind="site", name="Site", news_feeds=feed, delay=0))
    assert "certificate is not valid" in done.why_failed
    assert not secure.asked


@pytest.mark.parametrize("host", ["127.0.0.1", "haber.test"])
def test_a_loopback_source_is_refused_unless_its_host_is_allowed(site, settings, host):
    settings.MERCEK_CRAWL_HOSTS = []
    done = crawl(describe(site, list_address=site.address("/{date}", host)))
    assert f"{host} is a private address" in done.why_failed
    assert not site.asked


def test_links_and_redirects_to_a_host_that_is_not_allowed_are_refused(site):
    inside = site.address("/inside", "other.test")
    site.pages |= {
        "/rss": rss(inside, "/1", "/2"),
        "/1": moved(inside),
        "/2": f'<meta http-equiv="refresh" content="0; url={inside}">',
    }
    source = Source.objects.create(kind="site", name="S", news_feeds=site.address("/rss"), delay=0)
    words = [problem.words for problem in crawl(source).problems]
    assert ["other.test is a private address" in each for each in words] == [True] * 3
    assert "/inside" not in site.asked


def test_a_name_is_judged_again_each_time_that_it_is_resolved(monkeypatch):
    answers, outcomes = iter(["93.184.216.34", "127.0.0.1"]), []
    monkeypatch.setattr(
        CachingThreadedResolver, "getHostByName", lambda *asked: succeed(next(answers))
    )
    resolver = PublicResolver(None, 0, 1)
    for _ in range(2):
        resolver.getHostByName("rebinding.test").addBoth(outcomes.append)
    assert outcomes[0] == "93.184.216.34"
    assert outcomes[1].check(DNSLookupError)


@pytest.mark.parametrize(
    "address",
    ["10.1.2.3", "192.168.0.1", "127.0.0.1", "100.64.0.1", "169.254.0.1", "0.0.0.0", "::1"],
)
def test_only_public_addresses_pass_the_rule(address):
    assert not may_fetch("archive.example", address)
    assert may_fetch("archive.example", "93.184.216.34")
