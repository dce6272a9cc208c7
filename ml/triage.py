"""Under which score articles may go unread, and how much hate speech that leaves unfound.

Every score here must come from an article that the model did not learn from.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

CONFIDENCE = 0.9
"""The chance that a threshold reaches at least the recall that it was chosen for."""
TAIL = 0.025


class Threshold(NamedTuple):
    """Articles that score less are set aside."""

    score: float
    provisional: bool
    """It rests on articles that were not drawn at random, so the recall is not assured."""


class Reading(NamedTuple):
    """An article of the random share that has been read."""

    score: float
    hateful: bool | None
    """None while a coder's objection awaits review."""


class Missed(NamedTuple):
    """How many of the articles that were set aside are hateful, with a 95% interval."""

    estimate: int
    low: int
    high: int
    sample: int
    found: int


def hateful_needed(recall: float) -> int:
    """So many hateful articles make even the lowest of their scores a safe threshold."""
    return math.ceil(math.log(1 - CONFIDENCE) / math.log(recall))


def choose_threshold(
    recall: float, drawn: Sequence[float], others: Sequence[float] = (), *, flag_at: float
) -> Threshold | None:
    """From the scores of hateful articles that were `drawn` at random. None if they are too few.

    Until they are enough, `others` stand in, but never to set aside one like those drawn so far.
    What the model flags is always read.
    """
    if len(drawn) >= hateful_needed(recall):
        return Threshold(min(_tolerance_limit(drawn, recall), flag_at), provisional=False)
    if len(both := [*drawn, *others]) >= hateful_needed(recall):
        return Threshold(min(_tolerance_limit(both, recall), flag_at, *drawn), provisional=True)
    return None


def _tolerance_limit(scores: Sequence[float], recall: float) -> float:
    """Wilks' limit: it holds whatever the distribution of the scores."""
    from scipy.stats import binom

    rank = int(binom.ppf(1 - CONFIDENCE, len(scores), 1 - recall))
    return sorted(scores)[max(rank - 1, 0)]


def estimate_missed(share: Sequence[Reading], threshold: float, set_aside: int) -> Missed | None:
    """Judge what was set aside by the random share's articles under the same threshold.

    None while no such article has been read.
    """
    # The threshold is put just under a hateful article. Leaving that one out would flatter it.
    sample = [
        hateful for score, hateful in share if score < threshold or (hateful and score == threshold)
    ]
    if not sample:
        return None
    size, found, disputed = len(sample), sample.count(True), sample.count(None)
    at_most = found + disputed
    return Missed(
        estimate=round(set_aside * (found + disputed / 2) / size),
        low=_quantile(TAIL, set_aside, found, size - found + 1) if found else 0,
        high=set_aside - _quantile(TAIL, set_aside, size - at_most, at_most + 1)
        if at_most < size
        else set_aside,
        sample=size,
        found=found,
    )


def _quantile(chance: float, articles: int, alpha: int, beta: int) -> int:
    """Clopper and Pearson's bound, widened by the luck of which articles came."""
    from scipy.stats import betabinom

    # SciPy's own ppf sums the whole distribution at each step of a bisection.
    chances = betabinom.pmf(np.arange(articles + 1), articles, alpha, beta)
    return int(np.searchsorted(chances.cumsum(), chance))
