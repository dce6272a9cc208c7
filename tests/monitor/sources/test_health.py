from datetime import timedelta

import pytest
from django.utils import timezone, translation

from crawler.health import troubled
from crawler.journal import Journal
from crawler.models import Article, Crawl, Pending, Source
from ml.messages import UserError
from tests.press import store


@pytest.fixture
def source(archive):
    return Source.objects.create(kind="site", name="Yedi Sütun")


def crawled(source, days_ago=0, **counts):
    then = timezone.now() - timedelta(days_ago)
    Crawl.objects.create(source=source, started_at=then, finished_at=then, **counts)


def said():
    return " ".join(trouble.message for trouble in troubled())


def test_a_new_source_and_a_slow_day_are_no_trouble(source):
    assert not troubled()
    crawled(source, 2, read=9, added=8, failed=2)
    crawled(source)
    assert not troubled()


def test_a_source_that_answers_but_brings_nothing_has_gone_quiet(source):
    crawled(source, 4, added=30)
    crawled(source)
    assert "no new article since" in said()
    Source.objects.update(enabled=False)
    assert not troubled()


def test_a_trickle_is_noticed_but_a_weekend_or_a_backfill_s_end_is_not(source):
    for days_ago in reversed(range(28)):
        crawled(source, days_ago, added=5000 if days_ago == 5 else 50 if days_ago > 2 else 2)
    assert not troubled()
    source.crawls.filter(id=source.crawls.all()[3].id).update(added=2)
    assert "2 articles a day at most, not 50" in said()


def test_crawls_that_never_finish_are_noticed(source):
    crawled(source, 1, added=5)
    Crawl.objects.create(source=source)
    Source.objects.update(saved_at=timezone.now() - timedelta(2))
    assert "No crawl has finished since" in said()


def test_pages_that_fail_one_by_one_add_up_until_the_source_is_mended(source):
    crawled(source, read=1, added=1)
    for _ in range(3):
        crawled(source, failed=1)
    assert "Of the last 4 pages or files, 3 gave no article" in said()
    crawled(source, read=3, added=3)
    assert not troubled()


@pytest.mark.parametrize(
    ("change", "words"),
    [({"quarantined": True}, "6 are unreadable"), ({"cluster": "1"}, "repeat the same text")],
)
def test_articles_that_are_rubbish_are_noticed(source, change, words):
    for text in ("Yol açıldı.", "Kar yağdı.", "Maç bitti.", "Okul var.", "Su geldi.", "Gün doğdu."):
        store(text)
    Article.objects.update(source=source)
    assert not troubled()
    Article.objects.update(**change)
    assert words in said()


def test_days_that_cannot_be_listed_are_noticed(source):
    Pending.objects.create(source=source, day="2025-02-03", attempts=3)
    assert "could not be read in three tries: 1" in said()


def test_an_analyst_reads_a_failure_in_their_own_language_but_cannot_mend_it(source, analyst):
    journal = Journal(source)
    journal.report(UserError("The feed is empty."), "https://haber.example/<b>")
    journal.fail("unreachable", UserError("None of its feeds could be read."), with_cause=True)
    journal.finish()
    for address in ("/source-health/", f"/source-health/{source.id}/"):
        page = analyst.get(address).text
        assert "could be read. https://haber.example/&lt;b&gt;: The feed is empty." in page
        assert "/crawl/" not in page
    with translation.override("tr"):
        assert "Akış boş." in said()


@pytest.mark.parametrize(("field", "lost"), [("outlet", None), ("date", None), ("title", "")])
def test_a_selector_that_has_stopped_matching_is_noticed(source, field, lost):
    Source.objects.update(kind="archive", **{f"{field}_selector": "b.eski"})
    for n in range(21):
        store(f"Pazarda {n} tezgâh açıldı.", outlet="Açık Pervaz", date="2025-02-03", title="Pazar")
    Article.objects.update(source=source)
    ids = list(Article.objects.order_by("id").values_list("id", flat=True))
    Article.objects.filter(id__in=ids[2:]).update(**{field: lost})
    assert not troubled()
    Article.objects.filter(id=ids[1]).update(**{field: lost})
    assert "last 20 clippings, b.eski has found nothing" in said()
    Source.objects.update(**{f"{field}_selector": ""}, scan_selector="img.tarama")
    assert said().count("img.tarama has found nothing") == 1
