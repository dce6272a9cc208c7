import html
import re
from collections import Counter
from datetime import date, timedelta

import pytest

from crawler.models import Article
from monitor.demo.samples import samples
from monitor.exports.records import export
from monitor.intake.pipeline import take_in
from tests.press import HARMLESS, HOSTILE, decide, store, vote

TODAY = date(2025, 6, 4)


@pytest.fixture
def filled(archive):
    """The sample articles, pre-labelled before their labels came, and two of unknown origin."""
    records = [sample.record(TODAY) for sample in samples()]
    take_in([r.model_copy(update={"hateful": None, "votes": (), "findings": ()}) for r in records])
    take_in(records)
    store(HOSTILE)
    store(HARMLESS, hateful=True)


def column(page, table, measure):
    rows = page.context[table]
    return {row.label: n for row in rows if (n := row.cells[measure].articles)}


def test_the_tables_agree_with_a_plain_recount_of_the_export(filled, analyst):
    page, rows = analyst.get("/dashboard/"), list(export(Article.objects.all()))
    flagged = [row for row in rows if row["prediction"] and row["prediction"]["hateful"]]
    confirmed = [row for row in rows if row["hateful"]]
    assert flagged != confirmed

    def monday(row):
        day = row["date"] and date.fromisoformat(row["date"])
        return day - timedelta(day.weekday()) if day else "Undated"

    for measure, chosen, groups in [
        ("collected", rows, lambda row: row["groups"]),
        (
            "flagged",
            flagged,
            lambda r: [g["group"] for g in r["prediction"]["groups"] if g["flagged"]],
        ),
        ("confirmed", confirmed, lambda row: {found["group"] for found in row["findings"]}),
    ]:
        assert page.context["totals"][measure].articles == len(chosen) > 20
        outlets = Counter(row["outlet"] or "Unknown outlet" for row in chosen)
        assert column(page, "outlets", measure) == outlets
        assert column(page, "weeks", measure) == Counter(map(monday, chosen))
        cells = [row.cells[measure] for row in page.context["groups"]]
        assert {cell.selection.group: cell.articles for cell in cells if cell.articles} == Counter(
            group for row in chosen for group in groups(row) or ["-"]
        )


@pytest.mark.parametrize("filters", ["", "?group=syrian&since=2025-04-23&until=2025-05-28"])
def test_every_number_leads_to_that_many_articles(filled, analyst, filters):
    page = analyst.get(f"/dashboard/{filters}").text
    links = re.findall(r'<a href="(/articles/\?[^"]+)">(\d+)</a>', page)
    assert len(links) > 20
    for address, number in links:
        assert analyst.get(html.unescape(address)).context["page"].paginator.count == int(number)


def test_a_replaced_decision_is_no_longer_confirmed(analyst):
    article = store(HOSTILE, hateful=True, findings=[{"group": "greek"}])
    decide(analyst, article, "not_hateful", replacing=article.decisions.get().id)
    assert column(analyst.get("/dashboard/"), "groups", "confirmed") == {}


def test_a_blind_article_is_not_seen_to_be_flagged_until_both_votes_are_in(
    blind, analyst, volunteer, second_volunteer
):
    def traces():
        page = analyst.get(f"/articles/{article.id}/").text
        return [
            bool(analyst.get("/articles/?measure=flagged").context["rows"]),
            bool(column(analyst.get("/dashboard/"), "groups", "flagged")),
            'id="prediction"' in page,
            "pattern" in page[page.index('id="text"') : page.index("</article>")],
        ]

    article = store(HOSTILE)
    vote(volunteer, "not_hateful")
    assert not any(traces())
    vote(second_volunteer, "not_hateful")
    assert all(traces())


def test_a_week_without_articles_is_a_gap_and_not_a_zero(analyst):
    store(HARMLESS, date="2025-01-06")
    store(HOSTILE, date="2025-01-20")
    assert analyst.get("/dashboard/").context["chart"]["series"][0]["counts"] == [0, None, 1]


@pytest.mark.parametrize("query", ["since=dün", "outlet=x", "group=text__contains", "measure=x"])
def test_a_filter_that_makes_no_sense_is_named_and_shows_nothing(analyst, query):
    store()
    page = analyst.get(f"/articles/?{query}")
    assert "errorlist" in page.text
    assert not page.context["rows"]


def test_an_empty_dashboard_says_what_to_do(admin):
    assert "Add a source, or import a file" in admin.get("/dashboard/").text


def test_the_article_page_has_its_layers(analyst):
    article = store("Kalleş Yunan yine sözünü tutmadı. Hemen buradan gidin!")
    page = analyst.get(f"/articles/{article.id}/?discourse").text
    story = page[page.index('id="text"') : page.index("</article>")]
    layers = {
        layer for mark in re.findall(r'<mark class="([^"]+)"', story) for layer in mark.split()
    }
    assert layers >= {"mention", "pattern", "evidence", "imperative"}
