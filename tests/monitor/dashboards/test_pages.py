import csv
import html
import re
from datetime import date

import pytest

from crawler.models import Outlet
from monitor.dashboards.counts import Counts
from monitor.dashboards.panels import PANELS
from monitor.dashboards.patterns import search_archive
from monitor.dashboards.selection import Selection
from tests.press import HARMLESS, HOSTILE, store, vote

MARCH = "since=2025-03-01&until=2025-03-31"


def figures(page, name):
    return next(panel["figures"] for panel in page.context["panels"] if panel["name"] == name)


def downloaded(client, address):
    text = b"".join(client.get(address).streaming_content).decode("utf-8-sig")
    return list(csv.DictReader(text.splitlines(), delimiter=";"))


def every_dashboard():
    outlet = Outlet.objects.first().id
    tabs = ["", "groups/", "outlets/", "stories/", "groups/syrian/", f"outlets/{outlet}/"]
    return [f"/dashboard/{tab}" for tab in tabs]


def test_every_number_leads_to_that_many_articles(filled, analyst):
    search_archive(lambda *_: None)
    links = {
        link
        for address in every_dashboard()
        for filters in ("", f"{MARCH}&measure=flagged&q=karar", "category=insult&scope=local")
        for link in re.findall(
            r'<a href="/articles/\?([^"]*)">(\d+)</a>', analyst.get(f"{address}?{filters}").text
        )
    }
    assert len(links) > 500
    assert all(any(f"{name}=" in query for query, _ in links) for name in ("pattern", "story"))
    for query, number in sorted(links)[::25]:
        listed = analyst.get(f"/articles/?{html.unescape(query)}")
        assert listed.context["page"].paginator.count == int(number), query


def test_every_figure_has_a_page_and_a_csv_file_in_each_unit(filled, analyst):
    search_archive(lambda *_: None)
    for name in PANELS:
        for filters in ("unit=findings", f"unit=stories&measure=flagged&{MARCH}"):
            address = f"/dashboard/tables/{name}/?{filters}"
            assert "<tbody>" in analyst.get(address).text, address
            assert downloaded(analyst, f"{address}&csv"), address


def test_a_csv_file_has_every_row_with_its_base_and_no_formula(analyst):
    for number in range(12):
        store(author=f"=Yazar {number:02}", title=str(number), hateful=number == 11)
    [address] = re.findall(
        r'href="([^"]*author/[^"]*csv)"', analyst.get("/dashboard/outlets/").text
    )
    first, *others = downloaded(analyst, html.unescape(address))
    assert len(others) == 11
    assert first["Author"] == "'=Yazar 11"
    assert (first["Confirmed articles"], first["Articles read"]) == ("1", "1")
    assert (first["Share of read: Lower limit"], first["Flagged articles"]) == ("0,20655", "")


def test_a_long_table_is_paged(analyst, monkeypatch):
    monkeypatch.setattr("monitor.dashboards.overview.PAGE_SIZE", 2)
    for author in "ABC":
        store(author=author, title=author)
    page = analyst.get("/dashboard/tables/author/?page=2")
    assert [row.label for row in figures(page, "author").rows] == ["C"]


def test_a_groups_page_counts_that_group_alone_and_links_to_outlets(filled, analyst):
    page = analyst.get(f"/dashboard/groups/syrian/?{MARCH}&group=greek")
    march = Selection(group="syrian", since=date(2025, 3, 1), until=date(2025, 3, 31))
    assert page.context["totals"].row.confirmed == Counts(march).total.confirmed > 0
    assert "March 2025 · Target group: Syrians · Earlier period: February 2025" in page.text
    address = re.search(r'href="(/dashboard/outlets/\d+/[^"]*)"', page.text)[1]
    outlet = analyst.get(html.unescape(address))
    assert outlet.context["totals"].row.cells == figures(page, "outlet").rows[0].cells


@pytest.mark.parametrize(
    ("choice", "start"),
    [
        ("", date(2025, 2, 1)),
        ("compare=year", date(2024, 3, 1)),
        ("compare=days&earlier_since=2025-01-10&earlier_until=2025-01-12", date(2025, 1, 10)),
        ("compare=none", None),
    ],
)
def test_a_period_is_compared_with_the_chosen_one(analyst, choice, start):
    store(date="2025-03-04")
    earlier = analyst.get(f"/dashboard/?{MARCH}&{choice}").context["totals"].row.earlier
    assert (earlier and earlier.selection.since) == start


def test_the_chart_keeps_a_gap_apart_from_a_zero(analyst):
    store(HARMLESS, date="2025-01-06")
    store(HOSTILE, date="2025-01-08")
    assert '"label": "Flagged articles", "numbers": [0, null, 1]' in analyst.get("/dashboard/").text


def test_until_anything_is_read_tables_rank_by_flagged(analyst):
    store(HOSTILE)
    assert analyst.get("/dashboard/").context["measure"] == "flagged"
    store(HARMLESS, hateful=False)
    assert analyst.get("/dashboard/").context["measure"] == "confirmed"


def test_a_blind_article_is_not_seen_to_be_flagged_until_both_votes_are_in(
    blind, analyst, volunteer, second_volunteer
):
    def traces():
        page, counts = analyst.get(f"/articles/{article.id}/").text, Counts(Selection())
        return [
            bool(Selection("flagged").ids()),
            bool(counts.total.scored),
            any(row.flagged for row in counts.by("group").all_rows),
            bool(counts.by("pattern").rows),
            'id="prediction"' in page,
            "pattern" in page[page.index('id="text"') : page.index("</article>")],
        ]

    article = store(HOSTILE)
    vote(volunteer, "not_hateful")
    assert not any(traces())
    vote(second_volunteer, "not_hateful")
    assert all(traces())


@pytest.mark.parametrize(
    "query",
    [
        "since=dün",
        "since=0001-01-01&until=9999-12-31",
        "since=2025-02-01&until=2025-01-01",
        "outlet=x",
        "group=text__contains",
        "measure=x",
        "story=x",
        "author=%00",
        f"{MARCH}&compare=days",
    ],
)
def test_a_filter_that_makes_no_sense_is_named_and_shows_nothing(analyst, query):
    store()
    for address in (f"/dashboard/?{query}", f"/dashboard/tables/time/?csv&{query}"):
        page = analyst.get(address)
        assert "errorlist" in page.text
        assert "panels" not in page.context


@pytest.mark.parametrize(
    "query",
    [
        "story=" + "9" * 30,
        "pattern=-",
        "city=Yok&author=<b>",
        "since=2199-12-31",
        "until=1800-01-01",
        "since=1800-01-01&until=2199-12-31&step=day",
        f"{MARCH}&undated=on",
        "q=(((",
    ],
)
def test_odd_filters_give_a_page(analyst, query):
    store(HOSTILE, date="2025-03-04", outlet="<b>Dere</b>", hateful=True)
    for address in every_dashboard():
        page = analyst.get(f"{address}?{query}")
        assert page.status_code == 200
        assert "<b>" not in page.text


def test_an_empty_dashboard_says_what_to_do(admin):
    assert "Add a source, or import a file" in admin.get("/dashboard/").text
