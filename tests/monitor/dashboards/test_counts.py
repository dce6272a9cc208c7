"""The figures against a plain recount of the export, and what makes them honest."""

import json
from collections import defaultdict
from datetime import date, timedelta

import pytest

from annotation.models import QueueItem
from crawler.models import Article, Outlet
from crawler.records import Incoming
from monitor.dashboards.counts import Counts
from monitor.dashboards.figures import Grid, Table, Totals, from_json, to_json
from monitor.dashboards.forms import ArticlesForm
from monitor.dashboards.periods import Period
from monitor.dashboards.selection import Selection
from monitor.exports.records import export
from monitor.intake.pipeline import take_in
from tests.press import HARMLESS, HOSTILE, NO_GROUP, decide, finding, store, vote

MARCH = Period(date(2025, 3, 1), date(2025, 3, 31))
MEASURES = ("collected", "read", "scored", "flagged", "confirmed")
FILTERS = [
    {},
    {"group": "syrian"},
    {"group": "-", "type": "column"},
    {"category": "insult", "group": "greek"},
    {"city": "İzmir", "since": MARCH.since},
    {"scope": "regional", "until": MARCH.until},
    {"author": "Ali Işık", "outlet": "-"},
]


@pytest.fixture
def exported(filled):
    """What the export lacks comes from the tables: the story, and the outlet's id and city."""
    articles = Article.objects.order_by("id")
    return [
        row
        | {
            "pk": article.id,
            "story": article.cluster,
            "outlet": row["outlet"] and str(article.outlet_id),
            "city": article.outlet and article.outlet.city,
        }
        for article, row in zip(articles, export(articles), strict=True)
    ]


def entries(row, measure):
    """The (group, category, findings) under which a row of the export counts."""
    predicted = row["prediction"] or {"hateful": False}
    suspected = (
        {g["group"] for g in predicted["groups"] if g["flagged"]} if predicted["hateful"] else ()
    )
    found = [(f["group"], f["category"], 1) for f in row["findings"] if row["hateful"]]
    if measure == "confirmed":
        return found or [(None, None, 0)] * bool(row["hateful"])
    if measure == "flagged":
        return [(group, None, 0) for group in suspected or [None] if predicted["hateful"]]
    counts = {"collected": True, "read": row["hateful"] is not None, "scored": row["prediction"]}
    about = {*row["groups"], *suspected, *(group for group, _, _ in found if group)}
    return [(group, None, 0) for group in about or [None] if counts[measure]]


def recount(rows, measure, filters, key):
    """For each key, the articles, the number of findings and the stories."""
    wanted = {n: v for n, v in filters.items() if n != "category" or measure == "confirmed"}
    since, until = wanted.pop("since", None), wanted.pop("until", None)
    counted = defaultdict(lambda: {"articles": set(), "findings": [], "stories": set()})
    for row in rows:
        day = row["date"] and date.fromisoformat(row["date"])
        if (since and not (day and day >= since)) or (until and not (day and day <= until)):
            continue
        for group, category, findings in entries(row, measure):
            values = {
                n: v or "-" for n, v in (row | {"group": group, "category": category}).items()
            }
            if all(values[name] == value for name, value in wanted.items()):
                tally = counted[key(values)]
                tally["articles"].add(row["pk"])
                tally["stories"].add(row["story"])
                tally["findings"] += [row["pk"]] * findings
    return counted


def check(rows, exported, filters, key, measures=MEASURES):
    for measure in measures:
        if measure == "flagged" and "category" in filters:
            assert all(row.flagged is None for row in rows)
            continue
        expected = recount(exported, measure, filters, key)
        assert set(expected) <= {row.key for row in rows}
        for row in rows:
            _, unit, selection = row.cell(measure)
            assert getattr(row, measure) == len(expected[row.key][unit]), (measure, row)
            if row.unit == "articles":
                assert set(selection.ids()) == expected[row.key]["articles"], (measure, row)


def monday(values):
    if values["date"] == "-":
        return "undated"
    day = date.fromisoformat(values["date"])
    return day - timedelta(day.weekday())


def test_every_total_and_breakdown_agrees_with_a_recount_and_with_its_list(exported):
    units = Counts(Selection()).totals().confirmed
    assert units["findings"] > units["articles"] > units["stories"] > 10
    for filters in FILTERS:
        for unit in units:
            counts = Counts(Selection(**filters), unit)
            assert counts.total.confirmed or unit == "findings", filters
            check([counts.total], exported, filters, lambda _: "")
            for name in ("group", "outlet", "scope", "city", "type", "author", "category"):
                measures = ["confirmed"] if name == "category" else MEASURES
                check(counts.by(name).all_rows, exported, filters, lambda v, n=name: v[n], measures)


def test_series_agree_with_a_recount(exported):
    for filters in FILTERS:
        for unit in ("articles", "findings", "stories"):
            rows = Counts(Selection(**filters), unit).series("week").all_rows
            keys = {monday({"date": r.key}): r.key for r in rows if r.key != "undated"}
            check(rows, exported, filters, lambda v, keys=keys: keys.get(monday(v), "undated"))


def test_two_way_tables_agree_with_a_recount(exported):
    for down, across, measure in [
        ("group", "category", "confirmed"),
        ("outlet", "group", "confirmed"),
        ("outlet", "group", "flagged"),
    ]:
        expected = recount(exported, measure, {}, lambda v, d=down, a=across: (v[d], v[a]))
        for unit in ("articles", "findings", "stories"):
            grid = Counts(Selection(measure), unit).cross(down, across)
            cells = {
                (row.key, column.key): grid.cell(i, j)
                for i, row in enumerate(grid.rows)
                for j, column in enumerate(grid.columns)
            }
            assert len(cells) > 10
            assert {key for key, found in expected.items() if found[grid.unit]} <= set(cells)
            for key, cell in cells.items():
                assert cell.number == len(expected[key][cell.unit])
                assert set(cell.selection.ids()) == expected[key]["articles"]


def test_the_widest_stories_agree_with_a_recount(exported):
    outlets = defaultdict(set)
    for row in exported:
        outlets[row["story"]] |= {row["outlet"]} - {None}
    hateful = {
        row["story"] for row in exported if row["hateful"] and len(outlets[row["story"]]) > 1
    }
    clusters = {str(row["pk"]): row["story"] for row in exported}
    stories = Counts(Selection()).stories(limit=None)
    assert {clusters[s.row.key]: s.outlets for s in stories} == {
        c: len(outlets[c]) for c in hateful
    }
    assert stories[0].outlets == 3 > stories[-1].outlets
    for story in stories:
        copies = {row["pk"] for row in exported if row["story"] == clusters[story.row.key]}
        assert set(story.row.selection.ids()) == copies
        assert story.row.collected == len(copies)


def test_prevalence_comes_from_the_random_share_alone(exported):
    drawn = set(QueueItem.objects.filter(reason="random").values_list("pk", flat=True))
    verdicts = [r["hateful"] for r in exported if r["pk"] in drawn and r["hateful"] is not None]
    totals = Counts(Selection()).totals()
    rate = totals.prevalence.rate
    assert (rate.count, rate.base) == (sum(verdicts), len(verdicts))
    assert 10 < rate.base < totals.row.read


def test_prevalence_allows_for_the_suspect_articles_that_await_review(settings, volunteer):
    settings.MERCEK_RANDOM_SHARE = 1
    for number in range(8):
        store(NO_GROUP, title=f"Haber {number}")
    for _ in range(4):
        vote(volunteer, "not_hateful")
    settled = Counts(Selection()).prevalence().rate
    for _ in range(4):
        vote(volunteer, "unsure")
    prevalence = Counts(Selection()).prevalence()
    assert (prevalence.read, prevalence.awaiting, prevalence.rate.value) == (4, 4, 0)
    assert settled.high < 0.5 < prevalence.rate.high


def test_deciding_flagged_articles_out_of_turn_does_not_raise_prevalence(
    settings, analyst, volunteer
):
    settings.MERCEK_RANDOM_SHARE = 1
    for number in range(18):
        store(NO_GROUP, title=f"Haber {number}")
    for article in (store(HOSTILE, title="Bir"), store(HOSTILE, title="İki")):
        decide(analyst, article, "hateful", finding(article, "Kalleş Yunan"))
    assert Counts(Selection()).prevalence().rate is None
    for read in (3, 15):
        for _ in range(read):
            vote(volunteer, "not_hateful")
        prevalence = Counts(Selection()).prevalence()
        assert (prevalence.picked, prevalence.rate.value) == (2, pytest.approx(2 / 20))


def test_a_comparison_carries_the_earlier_periods_own_figures(filled):
    counts = Counts(Selection().during(MARCH), earlier=MARCH.previous())
    february = Counts(Selection().during(MARCH.previous()))
    assert counts.total.earlier == february.total
    assert counts.total.change() == counts.total.confirmed - february.total.confirmed
    before = {row.key: row.earlier for row in counts.by("outlet").rows}
    assert before == {row.key: row for row in february.by("outlet").rows}
    for step in ("day", "week", "month"):
        rows = [row.earlier for row in counts.series(step).rows if row.earlier]
        assert sum(row.collected for row in rows) == february.total.collected
        assert all(row.collected == len(row.selection.ids()) for row in rows)


def test_a_comparison_tells_an_outlet_that_changed_from_one_that_was_not_followed(archive):
    for outlet, day in [("Yeni", "03"), ("Artan", "03"), ("Azalan", "02"), ("Susan", "02")]:
        greek = {"hateful": True, "findings": [{"group": "greek"}]}
        store(HOSTILE, outlet=outlet, date=f"2025-{day}-10", **greek)
    store(NO_GROUP, outlet="Artan", date="2025-02-10")
    store(NO_GROUP, outlet="Azalan", date="2025-03-10")
    counts = Counts(Selection(group="greek").during(MARCH), earlier=MARCH.previous())
    changes = {row.label: row.change() for row in counts.by("outlet").rows}
    assert changes == {"Artan": 1, "Azalan": -1, "Yeni": None, "Susan": None}


@pytest.mark.parametrize(("is_one_story", "trend"), [(False, "rising"), (True, "unclear")])
def test_copies_of_one_story_do_not_make_a_trend(archive, is_one_story, trend):
    rows = [
        {"text": f"Haber {number}", "date": day, "hateful": day.month == 3 and number < 10}
        for day in (date(2025, 2, 10), date(2025, 3, 10))
        for number in range(60)
    ]
    take_in([Incoming.model_validate(row | {"quarantined": False}) for row in rows])
    if is_one_story:
        Article.objects.filter(decisions__verdict="hateful").update(cluster="one")
    total = Counts(Selection().during(MARCH), earlier=MARCH.previous()).total
    assert (total.change(), total.trend()) == (10, trend)


def test_a_period_before_the_archive_began_is_no_ground_for_a_rise(archive):
    store(HOSTILE, outlet="Yeni", date="2025-03-10", hateful=True)
    counts = Counts(Selection().during(MARCH), earlier=MARCH.previous())
    for row in (counts.total, *counts.by("outlet").rows):
        assert (row.earlier.cell("confirmed").number, row.change(), row.trend()) == (None,) * 3


def test_a_day_without_data_is_a_gap_and_a_day_without_hate_a_zero(archive):
    store(HOSTILE, date="2025-01-06", hateful=True, findings=[{"group": "greek"}])
    store(HARMLESS, date="2025-01-08", hateful=False)
    store(HOSTILE, date="2025-01-09")
    rows = Counts(Selection(group="greek")).series("day").rows
    assert [row.cell("collected").number for row in rows] == [1, None, 0, 1]
    assert [row.cell("confirmed").number for row in rows] == [1, None, 0, None]
    assert [row.cell("flagged").number for row in rows] == [None, None, 0, 1]


def test_days_outside_a_series_and_undated_articles_are_counted_as_such(archive):
    for day in ("1990-01-01", "2025-01-06", "2025-01-07", "2025-01-08", None):
        store(date=day)
    Article.objects.filter(date="2025-01-08").update(date="2150-01-01")
    table = Counts(Selection()).series("day", most=2)
    assert [row.key for row in table.all_rows] == [
        "2025-01-06",
        "2025-01-07",
        "earlier",
        "later",
        "undated",
    ]
    assert all(row.collected == len(row.selection.ids()) == 1 for row in table.all_rows)
    totals = Counts(Selection().during(MARCH)).totals()
    assert (totals.row.collected, totals.undated.collected) == (0, 1)


def test_a_limit_keeps_the_leaders_and_turkish_order_settles_ties(archive):
    for outlet in ("Zafer", "Çağ", "Dere", "Ceylan"):
        store(outlet=outlet, hateful=outlet == "Dere")
    counts = Counts(Selection())
    assert [row.label for row in counts.by("outlet", 3).rows] == ["Dere", "Ceylan", "Çağ"]
    table = counts.by("outlet", 2, offset=2)
    assert ([row.label for row in table.rows], table.size) == (["Çağ", "Zafer"], 4)


def test_an_author_in_capitals_is_the_same_author(archive):
    store(author="Ali Işık", title="Bir")
    store(author="ALİ IŞIK", title="İki")
    [row] = Counts(Selection()).by("author").rows
    assert row.collected == len(Selection(author="ali ışık").ids()) == 2
    assert Selection(author="-").ids() == []
    unsigned = store(author="-")
    assert Selection(author="-").ids() == [unsigned.id]
    assert Selection(author="Kimse").ids() == []


def test_an_articles_scope_is_its_outlets_and_else_its_own(archive):
    article = store(outlet="Dere", scope="local")
    Outlet.objects.update(scope="national")
    assert Selection(scope="national").ids() == [article.id]
    Outlet.objects.update(scope="")
    assert Selection(scope="local").ids() == [article.id]


def test_a_search_combines_with_the_filters(archive):
    found = store(HOSTILE, outlet="Dere")
    store(HOSTILE)
    store(HARMLESS, outlet="Dere")
    assert Selection(q="pazar", outlet=str(found.outlet_id)).ids() == [found.id]
    assert Counts(Selection(q="pazar")).total.flagged == 2


def test_lists_are_newest_first_with_the_undated_last(archive):
    undated, new, old, newer = (
        store(title=str(at), date=day).id
        for at, day in enumerate([None, "2025-02-01", "2025-01-01", "2025-02-01"])
    )
    assert Selection().ids() == [newer, new, old, undated]


def test_a_replaced_decision_is_no_longer_confirmed(analyst):
    article = store(HOSTILE, hateful=True, findings=[{"group": "greek"}])
    assert Selection("confirmed", group="greek").ids() == [article.id]
    decide(analyst, article, "not_hateful", replacing=article.decisions.get().id)
    assert Selection("confirmed", group="greek").ids() == []


def test_figures_come_back_from_json_as_they_were(filled):
    counts = Counts(Selection(city="İzmir").during(MARCH), "stories", MARCH.previous())
    for kind, figures in [
        (Totals, counts.totals()),
        (Table, counts.by("group")),
        (Table, counts.series()),
        (Grid, counts.cross("group", "category")),
    ]:
        assert from_json(kind, json.loads(json.dumps(to_json(figures)))) == figures


def test_a_selection_comes_back_from_its_address(archive):
    outlet = str(store(outlet="Dere", city="İzmir").outlet_id)
    selection = Selection(
        "flagged", *MARCH, True, "greek", "insult", outlet, "local", "İzmir", "köşe", "A & B",
        pattern="[GRUP]+lık yap-", story=3, sample=True, q='"kalleş yunan"',
    )  # fmt: skip
    assert all(vars(selection).values())
    assert ArticlesForm(selection.parameters()).selection() == selection
    assert Selection.from_parameters(selection.parameters()) == selection


@pytest.mark.parametrize("step", ["day", "month", None])
def test_an_empty_archive_has_empty_figures(archive, step):
    counts = Counts(Selection())
    assert counts.totals().row.collected == 0
    assert counts.series(step).all_rows == counts.by("city").all_rows == counts.stories() == []
    assert counts.cross("group", "category").numbers == []
