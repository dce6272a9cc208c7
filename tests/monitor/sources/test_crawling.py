"""The preview, a pasted address and the command, each with the real spiders."""

import json

import pytest
from django.conf import settings
from django.core.management import call_command

from crawler.models import Article, Crawl, Feed, Pending, Source
from ml.messages import UserError
from monitor.jobs import board
from monitor.jobs.attempt import Attempt
from tests.crawler.spiders.archives import LONG_AGO, TODAY, Gate, describe, numbered
from tests.press import HARMLESS
from tests.processes import mercek
from tests.sites import apart, news_page, rss


def work():
    job = board.claim("default")
    apart(Attempt(job.id, job.attempt).run)


def previewed(admin, source):
    address = admin.post(f"/sources/{source.id}/preview/").url
    work()
    assert not any(table.objects.exists() for table in (Article, Crawl, Feed, Pending))
    return admin.get(address)


def test_the_preview_of_an_archive_shows_its_first_clippings_and_stores_nothing(site, admin):
    site.pages |= numbered(8) | {f"/{TODAY}/1": "<p>Foto</p>"}
    page = previewed(admin, describe(site, **Gate(site).fields))
    assert len(page.context["articles"]) == 4
    for words in ("Pages listed: 8", "0 tezgâh açıldı", "Nothing on the page matches .text"):
        assert words in page.text


def test_the_preview_of_a_site_shows_its_articles_and_its_dead_feed(site, admin):
    site.pages |= {"/rss": rss("/1"), "/1": news_page("Okula fidan", HARMLESS)}
    feeds = f"{site.address('/rss')}\n{site.address('/eski')}"
    page = previewed(admin, Source.objects.create(kind="site", name="S", news_feeds=feeds, delay=0))
    assert page.context["articles"][0]["title"] == "Okula fidan"
    assert "no such page" in page.text


def test_a_preview_says_which_selector_finds_nothing(site, admin):
    site.pages |= numbered(1)
    assert (
        "no link that matches a.yok"
        in previewed(admin, describe(site, clipping_links="a.yok")).text
    )


def test_an_analyst_adds_an_article_by_its_address_once(site, analyst):
    Source.objects.create(kind="site", name="Yedi Sütun", news_feeds=site.address("/rss"))
    site.pages["/1"] = news_page("Okula fidan", HARMLESS)
    for address in ("/1?utm_source=x", "/1"):
        analyst.post("/add-address/", {"url": site.address(address)})
        work()
    article, page = Article.objects.get(), analyst.get("/add-address/").text
    assert (article.url, str(article.outlet)) == (site.address("/1"), "Yedi Sütun")
    assert f'href="/articles/{article.id}/"' in page
    assert "was added" in page
    assert "was here already" in page


def test_a_pasted_address_is_refused_like_any_other_if_it_is_private(site, analyst):
    analyst.post("/add-address/", {"url": site.address("/1", "other.test")})
    work()
    assert "other.test is a private address" in analyst.get("/add-address/").text
    assert not site.asked


def test_the_command_backfills_and_fails_in_one_line_for_a_source_that_cannot_be_read(site):
    site.pages |= numbered(2, LONG_AGO)
    describe(site)
    Source.objects.create(kind="site", name="Site", news_feeds=site.address("/rss"), delay=0)
    days = ("--from", f"{LONG_AGO:%d.%m.%Y}", "--to", LONG_AGO)
    done = mercek(settings.MERCEK_HOME, "crawl", *days, MERCEK_CRAWL_HOSTS="127.0.0.1")
    assert json.loads(done.stdout) == {"source": "Arşiv", "added": 2, "problems": 0}
    assert done.returncode == 1
    assert "Site: None of its feeds could be read." in done.stderr.splitlines()[-1]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [([], "no source to crawl"), (["Yok"], "no source Yok"), (["--to", "2025-01-01"], "--from")],
)
def test_the_command_says_what_it_lacks(transactional_db, arguments, words):
    with pytest.raises(UserError, match=words):
        call_command("crawl", *arguments)
