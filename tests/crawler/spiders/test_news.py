"""The real spider against small news sites that these tests serve."""

import gzip
from datetime import date, timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from crawler.health import troubled
from crawler.models import Article, Source
from tests.press import HARMLESS, NO_GROUP
from tests.sites import Reply, crawl, hurry_stalls, in_turn, moved, news_page, rss, sitemap, stall

TODAY = timezone.localdate()


def follow(site, *feeds, columns=""):
    return Source.objects.create(
        kind="site",
        name="Yedi Sütun",
        news_feeds="\n".join(map(site.address, feeds)),
        column_feeds=columns and site.address(columns),
        delay=0,
    )


def stories(*names):
    return {f"/{name}": news_page(f"Haber {name}", NO_GROUP) for name in names}


def fetched():
    return sorted(url.rpartition("/")[2] for url in Article.objects.values_list("url", flat=True))


def test_feeds_and_columnists_bring_each_article_once(site):
    dated = '<meta property="article:published_time" content="2025-02-03T09:00:00+03:00">'
    site.pages |= {
        "/rss": Reply(body=rss("/a?utm_source=rss", "/a", "/b"), headers={"ETag": '"1"'}),
        "/yazarlar": rss("/b", date="Çar, 29 Nis 2026 10:00:00 +0300"),
        "/a": moved("/gundem/a", 301),
        "/gundem/a": news_page("Okula fidan", HARMLESS, dated),
        "/b": news_page("Banklar", NO_GROUP),
    }
    source = follow(site, "/rss", columns="/yazarlar")
    assert crawl(source).added == 2
    news, column = source.articles.order_by("url")
    assert (news.title, news.date, str(news.outlet)) == (
        "Okula fidan",
        date(2025, 2, 3),
        source.name,
    )
    assert news.text.startswith(HARMLESS)
    assert (column.type, column.date) == ("column", date(2026, 4, 29))

    site.visits.clear()
    site.pages["/rss"] = lambda visit: 304 if visit.headers["If-None-Match"] == '"1"' else 500
    assert crawl(source).errors == 0
    assert site.asked == ["/robots.txt", "/yazarlar", "/rss"]


def test_a_sitemap_index_gives_the_recent_pages_and_a_backfill_the_past(site):
    old = date(2024, 3, 9)
    parts = {"/yeni.xml.gz": TODAY, "/2024-03.xml": TODAY, "/2023-01.xml": None}
    site.pages |= stories("a", "b", "c", "d") | {
        "/index": sitemap(parts, "sitemapindex"),
        "/yeni.xml.gz": gzip.compress(sitemap({"/a": TODAY, "/b": TODAY - timedelta(30)})),
        "/2024-03.xml": sitemap({"/c": old, "/d": old + timedelta(5)}),
    }
    source = follow(site, "/index")
    crawl(source)
    assert fetched() == ["a"]
    assert "/2024-03.xml" not in site.asked
    assert crawl(source, days=["2024-03-01", "2024-03-10"]).errors == 0
    assert fetched() == ["a", "c"]
    assert "list nothing" in crawl(source, days=["2022-03-01", "2022-03-10"]).problems[0].words


def test_a_page_that_failed_is_fetched_after_its_feed_has_dropped_it(site, monkeypatch):
    hurry_stalls(site, monkeypatch)
    site.pages |= stories("a", "e") | {
        "/rss": in_turn(rss("/a", "/b", "/c", "/d", "/e"), rss("/a")),
        "/b": stall,
        "/c": 500,
        "/d": moved("/"),
        "/": news_page("Ana sayfa", NO_GROUP),
    }
    source = follow(site, "/rss")
    assert crawl(source).errors == 3
    site.pages |= stories("b", "c", "d")
    assert crawl(source).added == 3


def test_each_way_in_which_a_feed_fails_is_said_in_words(site):
    feeds = {
        "/denied": (403, "denies access (403)"),
        "/page": ('<html><link rel="alternate" type="application/rss+xml" href="/y">', "/y."),
        "/empty": (rss(), "The feed is empty"),
        "/loop": (moved("/loop"), "redirects in a loop"),
        "/gone": (404, "no such page"),
    }
    site.pages |= {path: reply for path, (reply, _words) in feeds.items()}
    done = crawl(follow(site, *feeds))
    assert "None of its feeds could be read" in troubled()[0].message
    for problem, (_reply, words) in zip(done.problems, feeds.values(), strict=True):
        assert words in problem.words


@pytest.mark.parametrize(
    ("feed", "words"),
    [(403, "denies access"), (rss("/a", date="03.02.2025"), "nothing new since 3 February 2025")],
)
def test_a_dead_or_frozen_columnists_feed_is_noticed_beside_a_live_one(site, feed, words):
    site.pages |= stories("a") | {"/rss": rss("/a"), "/yazarlar": feed}
    assert crawl(follow(site, "/rss", columns="/yazarlar")).added == 1
    assert words in troubled()[0].message


def test_a_wall_in_front_of_every_article_is_not_stored(site):
    wall = news_page("Abone olun", "Bu içeriği okumak için abone olmanız gerekiyor.")
    site.pages |= dict.fromkeys(["/a", "/b", "/c"], wall) | {"/rss": rss("/a", "/b", "/c")}
    source = follow(site, "/rss")
    assert crawl(source).fault == "rubbish"
    assert "the same text as other pages" in troubled()[0].message
    site.pages |= stories("a", "b", "c")
    assert (crawl(source).added, troubled()) == (3, [])


@pytest.mark.parametrize("newest", [1, 120])
def test_an_index_that_dates_every_sitemap_today_is_read_from_both_ends(site, newest):
    parts = {f"/harita-{n}.xml": TODAY for n in range(1, 121)}
    site.pages |= dict.fromkeys(parts, sitemap({"/eski": date(2020, 1, 1)})) | stories("a")
    site.pages |= {
        "/index": sitemap(parts, "sitemapindex"),
        f"/harita-{newest}.xml": sitemap({"/a": TODAY}),
    }
    assert crawl(follow(site, "/index")).added == 1


def test_a_long_pause_is_made_up_for_although_one_feed_has_never_worked(site):
    days = {f"/{TODAY - timedelta(n)}.xml": None for n in range(15)}
    site.pages |= dict.fromkeys(days, sitemap({})) | {"/index": sitemap(days, "sitemapindex")}
    source = follow(site, "/index", "/yok")
    crawl(source)
    source.feeds.update(listed_at=F("listed_at") - timedelta(14))
    missed = TODAY - timedelta(13)
    site.pages |= stories("a") | {f"/{missed}.xml": sitemap({"/a": missed})}
    assert crawl(source).added == 1
    crawl(source)
    assert site.asked.count(f"/{missed}.xml") == 1


def test_one_article_under_three_addresses_is_no_wall(site):
    site.pages |= dict.fromkeys(["/fidan", "/gundem/fidan", "/okul/fidan/"], stories("a")["/a"])
    site.pages |= {"/harita": sitemap(dict.fromkeys(site.pages)), "/rss": rss("/fidan")}
    done = crawl(follow(site, "/rss", "/harita"))
    assert (done.added, done.errors) == (1, 0)


def test_a_wall_that_meets_one_article_a_crawl_does_not_pass_for_them(site):
    wall = news_page("Abone olun", "Bu içeriği okumak için abone olmanız gerekiyor.")
    site.pages |= {"/rss": in_turn(rss("/ilk"), rss("/park")), "/ilk": wall, "/park": wall}
    source = follow(site, "/rss")
    crawl(source)
    assert "the same text as other pages" in crawl(source).problems[0].words
    site.pages |= stories("park")
    assert crawl(source).added == 1
