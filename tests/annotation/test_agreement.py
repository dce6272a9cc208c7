import json
import random
import re
from datetime import UTC, datetime
from html import unescape
from io import StringIO

import pytest
from django.core.management import call_command
from sklearn.metrics import cohen_kappa_score

from annotation.agreement import Scope, agreement
from annotation.breakdowns import BREAKDOWNS
from annotation.models import QueueItem, Vote
from annotation.sway import sway
from crawler.records import Incoming
from monitor.intake.pipeline import take_in
from tests.press import HARMLESS, HOSTILE, finding, store, vote

pytestmark = pytest.mark.usefixtures("archive")
BOTH_GROUPS = f"{HOSTILE} {HARMLESS}"


def store_votes(pairs):
    take_in([Incoming(text=f"Haber {number}.", votes=pair) for number, pair in enumerate(pairs)])


def overall(**scope):
    return agreement(Scope(**scope).pairs())


def tables(by):
    return {row.label: row.agreement.table for row in BREAKDOWNS[by].rows(Scope().pairs())}


def read(text, *readings):
    """Each reading is a coder, and the group and category of their finding if they made one."""
    article = store(text, title=f"Yazı {Vote.objects.count()}")
    for coder, *found in readings:
        findings = [finding(article, text[:5], *found)] if found else []
        vote(coder, "hateful" if found else "not_hateful", *findings)
    return article


@pytest.fixture
def coded(blind, person):
    """Four blind articles in two months, and an imported one."""
    ada, can, cem = (person(name) for name in ("ada", "çağla", "cem"))
    read(BOTH_GROUPS, (ada, "greek", "insult"), (cem, "greek", "enmity"))
    read(HOSTILE, (cem, "greek", "insult"), (ada,))
    Vote.objects.update(cast_at=datetime(2026, 10, 31, 20, 59, tzinfo=UTC))
    later = [read(BOTH_GROUPS, (can, "greek", "insult"), (ada, "syrian", "insult"))]
    later += [read(HARMLESS, (can,), (cem,))]
    # Midnight in Istanbul.
    Vote.objects.filter(article__in=later).update(cast_at=datetime(2026, 10, 31, 21, tzinfo=UTC))
    store(HARMLESS, votes=[False, False])


def test_kappa_over_stored_votes_is_scikit_learns():
    draw = random.Random(1)
    first = [draw.random() < 0.05 for _ in range(300)]
    second = [label if draw.random() < 0.7 else draw.random() < 0.05 for label in first]
    store_votes(zip(first, second, strict=True))
    kappa = overall().figures["cohen_kappa"].estimate
    assert kappa.value == pytest.approx(cohen_kappa_score(first, second))


def test_only_the_first_two_votes_count_and_only_hateful_or_not(analyst):
    store_votes(
        [(True, True), (False, False, True), (True,), (True, "unsure"), (None, True, False)]
    )
    assert (overall().table, overall().left_out) == ((1, 1, 0, 1), 1)
    assert '<dd id="kappa">0.400</dd>' in analyst.get("/agreement/").text


@pytest.mark.parametrize(
    ("pairs", "why"),
    [([], "no article has two votes"), ([(False, False)], "every vote is the same")],
)
def test_an_undefined_kappa_says_why_on_every_tab(analyst, pairs, why):
    store_votes(pairs)
    page = analyst.get("/agreement/").text
    assert why in page
    assert '<dd id="kappa">–</dd>' in page
    assert (why in analyst.get("/agreement/?by=pair").text) == bool(pairs)
    for by in BREAKDOWNS:
        assert not re.search(r"\bnan\b", analyst.get(f"/agreement/?by={by}").text, re.I)


def test_an_undone_vote_does_not_count(blind, volunteer, second_volunteer):
    read(HARMLESS, (volunteer,), (second_volunteer,))
    assert overall().table.n == 1
    second_volunteer.post(f"/desk/undo/{Vote.objects.last().id}/")
    assert overall().table.n == 0


def test_each_coder_keeps_their_side_and_pairs_are_in_alphabetical_order(coded):
    assert list(tables("pair").items()) == [
        ("ada · cem", (1, 0, 1, 0)),
        ("ada · çağla", (1, 0, 0, 0)),
        ("cem · çağla", (0, 0, 0, 1)),
        ("Imported vote · Imported vote", (0, 0, 0, 1)),
    ]


def test_groups_and_categories_each_have_a_table(coded):
    assert tables("group") == {"Greeks": (2, 1, 0, 0), "Syrians": (2, 0, 0, 2)}
    assert tables("target") == {"Greeks": (1, 2, 0, 1), "Syrians": (0, 0, 1, 3)}
    categories = tables("category")
    assert categories["Swearing, insult or denigration"] == (1, 2, 0, 1)
    assert categories["Enmity or war discourse"] == (0, 0, 1, 3)
    assert categories["Symbolization"] == (0, 0, 0, 4)


def test_months_and_periods_go_by_the_local_day_and_leave_imported_votes_out(coded, analyst):
    assert tables("month") == {"November 2026": (1, 0, 0, 1), "October 2026": (1, 1, 0, 0)}
    for query, n in {
        "since=2026-11-01": 2,
        "until=2026-10-31": 2,
        "source=blind": 4,
        "source=imported": 1,
    }.items():
        assert analyst.get(f"/agreement/?{query}").context["overall"].table.n == n


@pytest.mark.parametrize("by", ["", *BREAKDOWNS])
def test_each_cell_leads_to_as_many_articles_as_it_counts(coded, analyst, by):
    page = analyst.get(f"/agreement/?by={by}&source=blind").text
    cells = re.findall(r'href="(/agreement/cell/[^"]+)">(\d+)<', page)
    assert len(cells) > 2
    for address, count in cells:
        assert len(analyst.get(unescape(address)).context["rows"]) == int(count)


def test_the_disputed_cell_holds_the_disputed_article(coded, analyst):
    page = analyst.get("/agreement/cell/?first=hateful&second=not_hateful")
    assert [str(article) for article, _ in page.context["rows"]] == ["Yazı 2"]


def test_a_bad_address_is_refused_or_explained(analyst):
    assert "Enter a valid date" in analyst.get("/agreement/?since=dün").text
    assert analyst.get("/agreement/?until=9999-12-31&by=x&page=x").status_code == 200
    assert analyst.get("/agreement/cell/?first=x&second=hateful").status_code == 404


def test_the_command_gives_intervals_reasons_and_a_breakdown(coded):
    def printed(*arguments):
        call_command("agreement", *arguments, stdout=(out := StringIO()))
        return out.getvalue()

    found = json.loads(printed("--json", "--by", "pair"))
    low, high = found["intervals"]["cohen_kappa"]
    assert (found["n"], found["cohen_kappa"]) == (5, pytest.approx(8 / 13))
    assert low < 8 / 13 < high
    assert found["rows"][1]["cohen_kappa"] is None
    assert "every vote is the same" in found["rows"][1]["undefined"]["cohen_kappa"]
    assert "Overall: 2 articles" in printed("--since", "2026-11-01")


def test_following_a_shown_suggestion_is_set_against_the_withheld_one(
    settings, volunteer, second_volunteer, analyst
):
    read(HOSTILE, (volunteer, "greek", "insult"))
    read(HARMLESS, (volunteer,))
    settings.MERCEK_BLIND_SHARE = 1
    read(HOSTILE, (volunteer,))
    assert sway()[0].blind.n == 0, "one blind vote must not show"
    vote(second_volunteer, "not_hateful")
    QueueItem.objects.update(suggestion={"flagged": False})  # as a later model might
    flagged, cleared = sway()
    assert (flagged.shown[:2], flagged.blind[:2], flagged.points.value) == ((1, 1), (0, 1), 100)
    assert (cleared.shown[:2], cleared.blind[:2], cleared.points) == ((1, 1), (0, 0), None)
    assert "It needs votes of both kinds" in analyst.get("/agreement/").text
