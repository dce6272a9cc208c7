from itertools import product

import pytest
from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint

from monitor.dashboards.rates import FEWEST_CASES, Rate, trend

SAMPLES = [(0, 5), (5, 5), (1, 40), (9, 40), (20, 1000), (35, 1000), (36, 1000)]


@pytest.mark.parametrize(("count", "base"), SAMPLES)
def test_the_interval_is_wilsons(count, base):
    rate = Rate.of(count, base)
    expected = proportion_confint(count, base, method="wilson")
    assert (rate.low, rate.high) == pytest.approx(expected, abs=1e-6)


def test_a_trend_is_told_only_where_newcombes_interval_leaves_out_zero():
    for now, before in product(SAMPLES, repeat=2):
        low, high = confint_proportions_2indep(*now, *before, method="newcomb")
        expected = "rising" if low > 0 else "falling" if high < 0 else "unclear"
        if now[0] + before[0] >= FEWEST_CASES:
            assert trend(Rate.of(*now), Rate.of(*before)) == expected


def test_two_articles_make_no_trend():
    assert trend(Rate.of(2, 2), Rate.of(0, 50)) == "unclear"


def test_there_is_no_rate_without_a_base():
    assert Rate.of(0, 0) is None
