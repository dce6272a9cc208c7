from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from annotation.labels import labels_of
from crawler.models import Article, Crawl, Source
from crawler.records import Incoming
from monitor.intake.pipeline import take_in
from tests.press import HOSTILE, decide, decision, finding, store, vote


def listed(client):
    return [entry.article for entry in client.get("/today/").context["entries"]]


def decide_here(client, article, verdict, **form):
    return client.post(f"/today/decide/{article.id}/", {"verdict": verdict, **form}, follow=True)


def test_an_analysts_day_starts_here_and_an_empty_archive_says_what_to_do(analyst):
    page = analyst.get("/", follow=True)
    assert page.request["PATH_INFO"] == "/today/"
    assert "The archive is empty" in page.text


def test_it_tells_what_came_in_and_a_day_without_data_is_no_zero(analyst, volunteer):
    today = timezone.localdate()
    article = store(HOSTILE, date=today)
    vote(volunteer, "hateful", finding(article, "Kalleş Yunan"))
    store(date=today)
    store(title="Önceki", date=today - timedelta(2))
    context = analyst.get("/today/").context
    assert [row.cell("collected").number for row in context["days"][:3]] == [2, None, 1]
    assert (context["page"].paginator.count, context["awaiting"]) == (1, 1)


def test_an_old_archive_gives_the_day_of_its_newest_article(analyst):
    store(date="2020-03-04")
    assert "The newest article is dated 4 March 2020" in analyst.get("/today/").text


def test_the_evidence_shows_in_its_context_as_text(analyst):
    store(f"{'Uzun bir giriş. ' * 20}<b>😀</b> Kalleş Yunan geldi. {'Uzun bir son. ' * 20}")
    [entry] = analyst.get("/today/").context["entries"]
    [(start, end, html)] = entry.evidence
    assert entry.article.text[start:end] == "Kalleş Yunan"
    assert '&lt;b&gt;😀&lt;/b&gt; <mark class="evidence" title="">Kalleş </mark>' in html
    assert (html[0], html[-1], entry.targets) == ("…", "…", ["Greeks"])


def test_a_flagged_article_is_decided_in_the_list_and_leaves_it(analyst):
    article = store(HOSTILE, title="Pazar")
    [(start, end)] = article.prediction.evidence
    form = {"group": "greek", "category": "insult", "passage": f"{start}-{end}", "in_title": "on"}
    for _press in range(2):
        assert "Decided: Hateful" in decide_here(analyst, article, "hateful", **form).text
    [found] = labels_of([article])[article.id].decided_findings
    assert (found.group, found.category) == ("greek", "insult")
    assert (found.passages, found.in_title) == (((start, end),), True)
    assert article.decisions.get().analyst == analyst.user
    assert listed(analyst) == []


def test_not_hateful_needs_no_category_and_unreadable_ones_are_not_listed(analyst):
    harmless, unreadable = (store(HOSTILE, title=title) for title in ("Bir", "İki"))
    decide_here(analyst, harmless, "not_hateful", group="greek", category="", passage="0-5")
    decide(analyst, unreadable, "unreadable")
    assert decision(harmless) == "not_hateful"
    assert listed(analyst) == []


@pytest.mark.parametrize(
    "form",
    [
        {"category": "insult"},
        {"category": "", "passage": "0-5"},
        {"category": "insult", "passage": "0-9999"},
        {"category": "insult", "passage": "x"},
    ],
)
def test_a_finding_that_lacks_a_part_decides_nothing(analyst, form):
    article = store(HOSTILE)
    page = decide_here(analyst, article, "hateful", group="greek", **form)
    assert 'class="message error"' in page.text
    assert decision(article) is None


def test_a_stale_decision_is_refused(analyst, admin):
    article = store(HOSTILE)
    decide(admin, article, "hateful", finding(article, "Kalleş Yunan"))
    assert "Someone decided this article" in decide_here(analyst, article, "not_hateful").text
    assert decision(article) == "hateful"


def test_a_blind_article_stays_out_until_both_have_voted(
    blind, analyst, volunteer, second_volunteer
):
    article = store(HOSTILE)
    vote(volunteer, "unsure")
    assert listed(analyst) == []
    assert "read this article blind" in decide_here(analyst, article, "not_hateful").text
    vote(second_volunteer, "unsure")
    assert listed(analyst) == [article]


@pytest.mark.parametrize(("one_story", "rising"), [(False, ["Greeks"]), (True, [])])
def test_a_group_rises_by_many_stories_and_not_by_copies_of_one(analyst, one_story, rising):
    today = timezone.localdate()
    calm = [Incoming(text=f"Yunan konuklar {n}.", date=today - timedelta(10)) for n in range(20)]
    take_in(calm + [Incoming(text=f"Kalleş Yunan {n}.", date=today) for n in range(12)])
    for article in Article.objects.filter(date=today):
        Article.objects.filter(id=article.id).update(cluster="one" if one_story else article.id)
    assert [row.label for row in analyst.get("/today/").context["rising"]] == rising


def test_a_quiet_source_is_named(analyst):
    source = Source.objects.create(name="Sessiz Gazete", enabled=True)
    Crawl.objects.create(source=source, finished_at=timezone.now())
    Crawl.objects.update(started_at=timezone.now() - timedelta(30))
    page = analyst.get("/today/").text
    assert "Sessiz Gazete" in page
    assert "It has brought no new article since" in page


def test_more_flagged_articles_take_no_more_queries(analyst):
    queries = []
    for batch in range(2):
        take_in([Incoming(text=HOSTILE, title=f"{batch}/{n}") for n in range(1 + 20 * batch)])
        analyst.get("/today/")
        with CaptureQueriesContext(connection) as captured:
            analyst.get("/today/")
        queries.append(len(captured))
    assert queries[0] == queries[1]
