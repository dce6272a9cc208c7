"""Each statistic against an implementation that shares no code with ours."""

from itertools import product

import numpy as np
import pytest
from nltk.metrics.agreement import AnnotationTask
from sklearn.metrics import accuracy_score, cohen_kappa_score, f1_score
from statsmodels.stats.inter_rater import cohens_kappa
from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint

from annotation.coefficients import Table, figures
from annotation.sway import compare

# Gwet's AC1 as irrCAC 0.4.4 gives it. Its pins keep it from being installed beside Mercek.
AC1 = {
    Table(118, 5, 2, 0): 0.940776,
    Table(6, 4, 3, 487): 0.985458,
    Table(40, 9, 6, 45): 0.700748,
    Table(0, 3, 1, 196): 0.979596,
    Table(2, 30, 25, 3): -0.832824,
}
LARGE = Table(150, 50, 40, 9760)
LARGE_AC1_INTERVAL = (0.9887, 0.992584)


def estimate(table, name):
    return figures(table)[name].estimate


def bounds(found):
    return found.low, found.high


@pytest.mark.parametrize("table", AC1)
def test_each_value_is_that_of_an_independent_implementation(table):
    first, second = np.repeat([(1, 1), (1, 0), (0, 1), (0, 0)], table, axis=0).T
    task = AnnotationTask(
        [(coder, *vote) for coder, own in enumerate([first, second]) for vote in enumerate(own)]
    )
    assert {name: figure.estimate.value for name, figure in figures(table).items()} == {
        "cohen_kappa": pytest.approx(cohen_kappa_score(first, second)),
        "positive_agreement": pytest.approx(f1_score(first, second)),
        "gwet_ac1": pytest.approx(AC1[table], abs=1e-6),
        "krippendorff_alpha": pytest.approx(task.alpha()),
        "observed": pytest.approx(accuracy_score(first, second)),
    }


def test_with_many_articles_the_intervals_are_the_textbook_ones():
    theirs = cohens_kappa(np.reshape(LARGE, (2, 2)))
    for name in ("cohen_kappa", "krippendorff_alpha"):
        ours = bounds(estimate(LARGE, name))
        assert ours == pytest.approx((theirs.kappa_low, theirs.kappa_upp), abs=0.006)
    assert bounds(estimate(LARGE, "gwet_ac1")) == pytest.approx(LARGE_AC1_INTERVAL, abs=0.0003)


def test_the_interval_of_positive_agreement_follows_from_jeffreys_for_a_share():
    shares = proportion_confint(30, 30 + 12 + 8, method="jeffreys")
    expected = [2 * share / (1 + share) for share in shares]
    ours = estimate(Table(30, 12, 8, 900), "positive_agreement")
    assert bounds(ours) == pytest.approx(expected, abs=0.015)


def test_three_agreed_hateful_articles_are_no_certainty():
    kappa = estimate(Table(3, 0, 0, 147), "cohen_kappa")
    assert (kappa.value, kappa.high) == (1, 1)
    assert kappa.low < 0.6


def test_every_small_table_gives_a_value_within_its_interval_or_a_reason():
    for cells in product([0, 1, 7], repeat=4):
        for _, found, why in figures(Table(*cells)).values():
            assert bool(found) != bool(why)
            assert not found or -1 <= found.value <= 1
            assert not found or found.low <= found.value <= found.high


@pytest.mark.parametrize(
    ("table", "undefined"),
    [
        (Table(0, 0, 0, 50), {"cohen_kappa", "krippendorff_alpha", "positive_agreement"}),
        (Table(50, 0, 0, 0), {"cohen_kappa", "krippendorff_alpha"}),
        (Table(0, 1, 0, 49), set()),
    ],
)
def test_only_what_divides_nought_by_nought_is_undefined(table, undefined):
    assert {name for name, figure in figures(table).items() if not figure.estimate} == undefined


def test_the_sway_and_its_intervals_are_those_of_statsmodels():
    found = compare(True, Table(180, 120, 40, 60))
    assert (found.shown.estimate.value, found.blind.estimate.value) == (0.6, 0.4)
    assert found.points.value == pytest.approx(20)
    share = proportion_confint(40, 100, method="jeffreys")
    assert bounds(found.blind.estimate) == pytest.approx(share, abs=0.004)
    difference = confint_proportions_2indep(180, 300, 40, 100, method="newcomb")
    assert bounds(found.points) == pytest.approx(np.multiply(100, difference), abs=0.6)
