"""Estimating from the random share how common hate speech is."""

import numpy as np

from monitor.dashboards.facts import Array, State
from monitor.dashboards.figures import Prevalence, measured
from monitor.dashboards.rates import Rate
from monitor.dashboards.selection import UNKNOWN, Selection
from monitor.dashboards.sieve import Sieve


def estimate(sieve: Sieve, selection: Selection) -> Prevalence:
    """The desk hands the random share out in no telling order, but analysts pick suspect articles.

    So theirs weigh only as much as the part of the rest that the desk has got through.
    """
    sample = selection.but(sample=True)
    drawn, read, awaiting, confirmed = (
        sieve.ids(measured(sample, measure))
        for measure in ("collected", "read", "awaiting", "confirmed")
    )
    picked, picked_hits = _picked(sieve, read), _picked(sieve, confirmed)
    in_turn, rest = len(read) - picked, len(drawn) - picked
    rate = None
    # A verdict without a group may be on an article that names one: there is no base.
    if selection.group != UNKNOWN and (in_turn or not rest):
        weight = (in_turn + len(awaiting)) / rest if rest else 1
        hits = len(confirmed) - picked_hits + weight * picked_hits
        rate = Rate.of(hits, in_turn + weight * picked, open_cases=len(awaiting))
    return Prevalence(sample, len(drawn), len(read), len(awaiting), len(confirmed), picked, rate)


def _picked(sieve: Sieve, ids: Array) -> int:
    return int(np.count_nonzero(sieve.facts.articles["state"][ids] & State.PICKED.value))
