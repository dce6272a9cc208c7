import random

import pytest
from sklearn.metrics import cohen_kappa_score

from annotation.agreement import agreement
from annotation.models import Vote
from crawler.records import Incoming
from monitor.intake.pipeline import take_in
from tests.press import store, vote

pytestmark = pytest.mark.usefixtures("archive")


def store_votes(pairs):
    take_in([Incoming(text=f"Haber {number}.", votes=pair) for number, pair in enumerate(pairs)])


@pytest.mark.parametrize("share", [0.02, 0.5])
def test_kappa_is_scikit_learns(share):
    draw = random.Random(1)
    first = [draw.random() < share for _ in range(400)]
    second = [label if draw.random() < 0.7 else draw.random() < share for label in first]
    store_votes(zip(first, second, strict=True))
    assert agreement().cohen_kappa == pytest.approx(cohen_kappa_score(first, second))


def test_only_pairs_of_hateful_or_not_count(analyst):
    store_votes(
        [(True, True), (False, False, True), (True,), (True, "unsure"), (None, True, False)]
    )
    result = agreement()
    assert (result.n, result.left_out) == (3, 1)
    assert '<dd id="kappa">0.400</dd>' in analyst.get("/agreement/").text


@pytest.mark.parametrize(
    ("pairs", "why"),
    [([], "no article has two votes"), ([(False, False)], "every vote is the same")],
)
def test_an_undefined_kappa_says_why(analyst, pairs, why):
    store_votes(pairs)
    assert agreement().cohen_kappa is None
    assert why in analyst.get("/agreement/").text


def test_an_undone_vote_does_not_count(blind, volunteer, second_volunteer):
    store()
    vote(volunteer, "not_hateful")
    vote(second_volunteer, "not_hateful")
    assert agreement().n == 1
    second_volunteer.post(f"/desk/undo/{Vote.objects.last().id}/")
    assert agreement().n == 0
