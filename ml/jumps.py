"""Telling a jump in a group's flagged share from the ups and downs of ordinary days.

The last days are held against the weeks before them. The count to expect follows a negative
binomial law, whose spread is learnt from those weeks, for all groups together.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from scipy.optimize import nnls
from scipy.special import betainc

Floats = NDArray[np.float64]

WINDOWS = {2: 0.85, 7: 0.15}
"""So many last days are tested together, each with this part of the false alarms allowed."""
HISTORY = 56
SPAN = HISTORY + max(WINDOWS)
"""The days that `find_jumps` can use."""
LEAST_HISTORY = 14
QUIET_DAYS = 7
"""A jump this soon after a group's last one is the same jump."""
DAILY_RISK = 0.026
"""The chance of a false alarm that one look at one day may spend, across all groups."""

_EVEN_PART = 0.1
_LEAST_STORIES = 3
_LEAST_RATIO = 1.5
_OLD_MODEL_STORIES = 4
_WEEKDAY_PRIOR = 50
_OUTLIER = 4.0


class Jump(NamedTuple):
    row: int
    days: int
    """It lasted so many days, up to the last one."""
    usual_share: float
    surprise: float
    """The risk allowed, over the chance of so many on ordinary days. It is above 1."""


@dataclass(frozen=True)
class Series:
    """Distinct stories, with a row for each group and a column for each day, oldest first."""

    flagged: Floats
    named: Floats
    rescored: int = 0
    """The first column that today's model scored. Another model's level is only a hint."""

    def until(self, end: int) -> "Series":
        """The days before column `end` that a test can use."""
        start = max(end - SPAN, 0)
        days = slice(start, end)
        return Series(self.flagged[:, days], self.named[:, days], max(self.rescored - start, 0))

    @property
    def days_of_history(self) -> int:
        return int(self.named.any(axis=0).sum())


def find_jumps(series: Series, risk: float = DAILY_RISK) -> list[Jump]:
    """The groups that are above their usual level on the last day, the most surprising first."""
    found = [jump for days, part in WINDOWS.items() for jump in _test(series, days, risk * part)]
    strongest: dict[int, Jump] = {}
    for jump in sorted(found, key=lambda jump: -jump.surprise):
        strongest.setdefault(jump.row, jump)
    return list(strongest.values())


def _test(series: Series, days: int, risk: float) -> list[Jump]:
    start = series.named.shape[1] - days
    if start < series.rescored or (past := series.until(start)).days_of_history < LEAST_HISTORY:
        return []
    level = _levels(past)
    weekdays = _weekday_factors(past.flagged, level * past.named)
    coming = weekdays[(past.named.shape[1] + np.arange(days)) % 7]
    stories, exposure = _usual(past, _drift(series))
    share = stories / exposure
    expected = np.maximum(share * (series.named[:, start:] * coming).sum(axis=1), 1e-9)
    seen = series.flagged[:, start:].sum(axis=1)

    ordinary = level * past.named * weekdays[np.arange(past.named.shape[1]) % 7]
    clumping, swing = _dispersion(past.flagged, ordinary, days)
    excess = clumping + expected * (swing + (1 + clumping) / stories)
    chance = betainc(np.maximum(seen, 1), expected / excess, excess / (1 + excess))
    surprise = risk * _parts(past) / np.maximum(chance, 1e-300)
    large = (seen >= _LEAST_STORIES) & (seen >= _LEAST_RATIO * expected)
    return [
        Jump(int(row), days, float(share[row]), float(surprise[row]))
        for row in np.flatnonzero(large & (surprise > 1))
    ]


def _usual(past: Series, drift: Floats) -> tuple[Floats, Floats]:
    """The flagged and the named stories that each group's usual share rests on.

    Each gets one flagged story at the share of all groups, or one never flagged would have none.
    """
    old, new = slice(past.rescored), slice(past.rescored, None)
    old_flagged, old_named = past.flagged[:, old].sum(axis=1), past.named[:, old].sum(axis=1)
    overall = (past.flagged.sum() + 1) / (past.named.sum() + 1)
    # An old model that flagged nothing in a million stories says as little about the new one.
    worth = np.minimum(1, _OLD_MODEL_STORIES / np.maximum(old_flagged, overall * old_named + 1e-9))
    return (
        1 + worth * old_flagged + past.flagged[:, new].sum(axis=1),
        (1 / overall + worth * old_named) / drift + past.named[:, new].sum(axis=1),
    )


def _drift(series: Series) -> Floats:
    """For each group, how much more of all the others today's model flags than the old one did."""
    if not series.rescored:
        return np.ones(len(series.named))
    new = slice(series.rescored, None)
    seen = series.flagged[:, new].sum(axis=1)
    due = _levels(series)[:, 0] * series.named[:, new].sum(axis=1)
    drift: Floats = (seen.sum() - seen + 1) / (due.sum() - due + 1)
    return np.maximum(drift, 1)


def _levels(past: Series) -> Floats:
    """Each group's share on each day, taken over all the days of the same model."""
    levels = np.zeros_like(past.named)
    for days in (slice(past.rescored), slice(past.rescored, None)):
        flagged, named = past.flagged[:, days].sum(axis=1), past.named[:, days].sum(axis=1)
        levels[:, days] = (flagged / np.maximum(named, 1))[:, None]
    return levels


def _weekday_factors(flagged: Floats, expected: Floats) -> Floats:
    """Columnists have their days. The first factor is for the weekday of the first column."""
    weekday = np.arange(flagged.shape[1]) % 7
    seen, due = (np.bincount(weekday, part.sum(axis=0), 7) for part in (flagged, expected))
    return np.asarray((seen + _WEEKDAY_PRIOR) / (due + _WEEKDAY_PRIOR), dtype=np.float64)


def _dispersion(flagged: Floats, expected: Floats, days: int) -> tuple[float, float]:
    """a and b in variance = mean * (1 + a + b * mean), for sums over so many days.

    Copies that are not recognised as one story raise a, and the moods of the news raise b.
    Earlier jumps are clipped, so that they don't hide the next.
    """
    seen, mean = (sliding_window_view(x, days, axis=1).sum(axis=2) for x in (flagged, expected))
    telling = mean >= 0.3
    if not telling.any():
        return 0.0, 0.0
    seen, mean = seen[telling], mean[telling]
    # The level was fitted to these very days, which hides a part of their spread.
    fitted = 1 - days / flagged.shape[1]
    squares = np.minimum((seen - mean) ** 2 / mean, _OUTLIER**2 + mean) / fitted
    (clumping, swing), _ = nnls(np.column_stack([np.ones_like(mean), mean]), squares - 1)
    return float(clumping), float(swing)


def _parts(past: Series) -> Floats:
    """Each group's part of the risk. Most goes to those often flagged, where a jump can be seen."""
    flagged = past.flagged.sum(axis=1) ** 2 + 1e-9
    parts: Floats = _EVEN_PART / len(flagged) + (1 - _EVEN_PART) * flagged / flagged.sum()
    return parts
