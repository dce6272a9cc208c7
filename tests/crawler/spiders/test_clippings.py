"""The real spider against small archives that these tests serve."""

from datetime import timedelta

import pytest
from django.utils import timezone
from PIL import Image

from crawler.health import troubled
from crawler.models import Article, Source
from crawler.models.crawls import MAX_ATTEMPTS
from crawler.spiders import clippings, walk
from ml.messages import no_progress
from monitor.intake import crawling
from monitor.intake.quarantine import release
from monitor.jobs.models import Job
from tests.crawler.spiders.archives import (
    LONG_AGO,
    TODAY,
    clipping,
    describe,
    listing,
    numbered,
    picture,
)
from tests.press import HARMLESS, NO_GROUP
from tests.processes import wait_until
from tests.sites import crawl, forked, hurry_stalls, in_turn, moved, stall


def test_a_crawl_reads_lists_further_pages_clippings_and_scans_once(site):
    about = '<b class="outlet">Açık Pervaz</b><b class="page">4</b><img src="/s">'
    site.pages |= {
        f"/{TODAY}": listing("/1", "/2", then="/more"),
        "/more": listing("/3", "/4", then=f"/{TODAY}"),
        "/1": clipping(f"<p>{HARMLESS}<br>\nSatır.</p><p>Son.</p>", about),
        "/2": moved("/2/yeni"),
        "/2/yeni": clipping(f"{NO_GROUP}<script>x()</script>", '<img src="/s">'),
        "/3": clipping("", '<img src="/s">'),
        "/4": clipping("Taraması bozuk olan haber de saklanır.", '<img src="/bad">'),
        "/s": picture("TIFF"),
        "/bad": b"<svg onload='x()'/>",
    }
    source = describe(site)
    done = crawl(source)
    assert (done.added, done.errors, done.fault) == (4, 1, "")
    assert "/bad: The scan is not" in str(done.problems[0])
    first, second, empty, unscanned = source.articles.order_by("url")
    assert first.text == f"{HARMLESS}\nSatır.\n\nSon."
    assert (str(first.outlet), first.date, first.page) == ("Açık Pervaz", TODAY, "4")
    assert first.queue_item.reason == "group"
    assert (second.text, second.date) == (NO_GROUP, TODAY)
    assert first.scan == second.scan == empty.scan
    assert Image.open(first.scan.file.path).format == "PNG"
    assert empty.quarantined
    assert unscanned.scan is None
    assert source.pending.get().url == empty.url

    site.visits.clear()
    assert crawl(source).added == 0
    lists = {f"/{TODAY}", "/more", f"/{TODAY - timedelta(1)}"}
    assert set(site.asked) == {"/robots.txt", "/3", "/s", *lists}


def test_text_that_comes_after_its_page_takes_the_place_of_the_blank(site):
    site.pages |= {f"/{TODAY}": listing("/1"), "/1": clipping("")}
    source = describe(site, first_day=TODAY)
    assert crawl(source).added == 1
    site.pages["/1"] = clipping("", '<b class="outlet">Açık Pervaz</b>')
    assert (crawl(source).errors, source.articles.get().quarantined) == (0, True)

    site.pages["/1"] = clipping(HARMLESS)
    source.pending.update(due_at=timezone.now())
    assert crawl(source).added == 0
    article = source.articles.get()
    assert (article.text, article.quarantined) == (HARMLESS, False)
    assert article.queue_item.reason == "group"
    assert not source.pending.exists()


def test_late_text_is_not_awaited_for_ever_nor_put_beside_what_an_analyst_typed(site):
    site.pages |= {f"/{TODAY}": listing("/1", "/2"), "/1": clipping(""), "/2": clipping("")}
    source = describe(site, first_day=TODAY)
    crawl(source)
    release(source.articles.get(url=site.address("/1")).id, NO_GROUP)
    site.pages["/1"] = clipping(HARMLESS)
    source.pending.update(attempts=MAX_ATTEMPTS - 1)
    crawl(source)
    assert sorted(article.text for article in source.articles.all()) == ["", NO_GROUP]
    assert not source.pending.exists()


def test_each_keyword_is_searched_on_each_day_and_a_clipping_is_fetched_once(site):
    site.pages |= {
        f"/ara?q=G%FCrc%FC&g={TODAY:%d.%m.%Y}": listing("/1"),
        f"/ara?q=ba%FE%20%F6rt%FCs%FC&g={TODAY:%d.%m.%Y}": listing("/1#ilk", "/2"),
        "/1": clipping(HARMLESS),
        "/2": clipping(NO_GROUP),
    }
    search = site.address("/ara?q={keyword:cp1254}&g={date:%d.%m.%Y}")
    source = describe(site, list_address=search, keywords="Gürcü\nbaş örtüsü", first_day=TODAY)
    assert crawl(source).added == 2
    assert site.asked.count("/1") == 1


def test_the_first_crawl_of_a_day_finds_papers_that_came_late(site):
    site.pages |= numbered(1)
    source = describe(site)
    crawl(source)
    site.pages |= numbered(1, TODAY - timedelta(6))
    Source.objects.update(listed_at=timezone.now() - timedelta(1))
    assert crawl(source).added == 1


def test_errors_stalls_and_maintenance_pages_are_reported_and_made_up_for(site, monkeypatch):
    hurry_stalls(site, monkeypatch)
    whole = numbered(4) | numbered(1, LONG_AGO) | numbered(1, LONG_AGO + timedelta(1))
    site.pages |= whole | {
        f"/{TODAY}/0": in_turn(500, whole[f"/{TODAY}/0"]),
        f"/{TODAY}/1": 503,
        f"/{TODAY}/2": stall,
        f"/{LONG_AGO}": moved("/bakim"),
        f"/{LONG_AGO + timedelta(1)}": 502,
        "/bakim": "<p>Bakım</p>",
    }
    source = describe(site)
    assert [problem.words for problem in crawl(source).problems] == [
        "The server answered with error 503.",
        "The server did not answer within 30 seconds.",
        "The server answered with error 502.",
        "It redirects to a page that lists no clipping.",
    ]
    assert source.articles.count() == 2
    site.pages |= whole
    assert (crawl(source).added, source.pending.count()) == (4, 0)


def test_a_server_that_stops_answering_is_left_alone(site):
    site.pages |= dict.fromkeys(numbered(20), 500) | {f"/{TODAY}": numbered(20)[f"/{TODAY}"]}
    source = describe(site)
    assert "stopped answering" in crawl(source).why_failed
    assert f"/{TODAY}/10" not in site.asked


def test_a_backfill_lists_its_days_alone(site):
    days = [LONG_AGO - timedelta(n) for n in (30, 29, 28)]
    for day in days:
        site.pages |= numbered(1, day)
    assert crawl(describe(site), days=[str(days[0]), str(days[1])]).added == 2
    assert f"/{TODAY}" not in site.asked


def test_a_killed_crawl_is_resumed_without_fetching_anything_stored_again(site, monkeypatch):
    monkeypatch.setattr(walk, "BATCH_SIZE", 2)
    whole = numbered(4) | numbered(1, LONG_AGO)
    site.pages |= whole | {f"/{TODAY}/3": stall}
    source = describe(site)
    with forked(lambda: crawling.crawl_source(no_progress, source_id=source.id)):
        wait_until(lambda: f"/{TODAY}/3" in site.asked)
    assert (source.crawls.get().finished_at, source.crawls.get().added) == (None, 2)
    site.pages |= whole
    assert crawl(source).added == 3
    assert site.asked.count(f"/{TODAY}/0") == 1


def test_a_long_crawl_queues_again_and_goes_on_in_its_next_turn(site, monkeypatch):
    site.pages |= numbered(1) | numbered(1, LONG_AGO)
    source = describe(site)
    with monkeypatch.context() as brief:
        brief.setattr(crawling, "TURN_SECONDS", 0)
        crawl(source)
    assert Job.objects.get(kind="crawl").parameters == {"source_id": source.id, "resumes": True}
    assert crawl(source, resumes=True).added == 2


def test_a_calm_day_is_no_trouble_but_a_redesign_is_and_loses_no_day(site):
    site.pages |= numbered(1, LONG_AGO) | {
        f"/{TODAY}": moved("?sayfa=1"),
        f"/{TODAY}?sayfa=1": "<p>",
    }
    source = describe(site)
    crawl(source)
    assert (crawl(source).errors, troubled()) == (0, [])

    site.pages |= {f"/{day}": '<a class="yeni" href="/3">k</a>' for day in (TODAY, LONG_AGO)}
    crawl(source)
    assert "no link that matches a.k" in troubled()[0].message
    assert source.pending.filter(day=TODAY).exists()


def test_one_odd_page_is_only_a_problem(site):
    site.pages |= numbered(2) | {f"/{TODAY}/1": "<p>Foto</p>"}
    source = describe(site)
    crawl(source)
    assert (crawl(source).errors, troubled()) == (1, [])
    assert crawl(source).errors == 0  # its third try is not due for an hour


@pytest.mark.parametrize(
    ("pages", "advice"),
    [
        ({}, "Check its address"),
        ({f"/{TODAY}": "<p>Yeni tasarım</p>"}, "no link that matches a.k"),
        ({f"/{TODAY}": listing("/1"), "/1": "<p>Başka</p>"}, "Nothing on the page matches .text"),
    ],
)
def test_an_archive_that_cannot_be_read_never_looks_like_a_calm_day(site, pages, advice):
    site.pages |= pages
    assert advice in crawl(describe(site)).why_failed
    assert advice in troubled()[0].message


def test_a_page_that_breaks_the_reader_does_not_stop_the_others(site, monkeypatch):
    def read(page, *arguments, url, **more):
        return 1 / 0 if url.endswith("/0") else real(page, *arguments, url=url, **more)

    real = clippings.read_clipping
    monkeypatch.setattr(clippings, "read_clipping", read)
    site.pages |= numbered(2)
    assert "unexpected error (ZeroDivisionError)" in crawl(describe(site)).problems[0].words
    assert Article.objects.count() == 1


def test_a_day_whose_searches_all_fail_does_not_hold_up_the_days_before_it(site):
    words = "abcdefg"
    site.pages |= {f"/{TODAY}?q={word}": 500 for word in words} | {
        f"/{TODAY - timedelta(1)}?q=a": listing("/1"),
        "/1": clipping(HARMLESS),
    }
    search = {"list_address": site.address("/{date}?q={keyword}"), "keywords": "\n".join(words)}
    source = describe(site, first_day=TODAY - timedelta(1), **search)
    assert crawl(source).added == 1
    assert f"/{TODAY}?q=g" not in site.asked
    assert source.pending.get().day == TODAY


def test_a_link_s_query_is_sent_in_the_page_s_code_page_as_a_browser_sends_it(site):
    site.pages |= numbered(2) | {
        f"/{TODAY}": listing(f"/{TODAY}/0", then="/ara?q=Gürcü&s=2"),
        "/ara?q=G%FCrc%FC&s=2": listing(f"/{TODAY}/1"),
    }
    assert crawl(describe(site, first_day=TODAY)).added == 2


def test_a_further_page_that_is_missing_is_not_taken_for_a_day_without_papers(site):
    site.pages |= numbered(1) | {f"/{TODAY}": listing(f"/{TODAY}/0", then="/more")}
    source = describe(site, first_day=TODAY)
    assert crawl(source).problems[0].place.endswith("/more")
