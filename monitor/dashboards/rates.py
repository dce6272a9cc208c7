"""Shares with their 95% intervals, and whether one has moved."""

from dataclasses import dataclass
from math import hypot, sqrt
from typing import Literal, Self

Z = 1.959964
FEWEST_CASES = 5
"""In both periods together. Nobody should be named as rising on two articles."""

Trend = Literal["rising", "falling", "unclear"]


@dataclass(frozen=True)
class Rate:
    """From 0 to 1."""

    count: int
    base: int
    value: float
    low: float
    high: float
    copies: float = 1
    """How many counted articles share the average one's story.

    An agency story in twenty papers is one event, so the sample is worth that much less.
    """

    @classmethod
    def of(
        cls, count: float, base: float, *, open_cases: int = 0, copies: float = 1
    ) -> Self | None:
        """Wilson's interval, which holds at 0 of 5 too. It spans either end of any open cases."""
        if not base:
            return None
        worth = (base + open_cases) / copies
        low = _wilson(count / copies, worth, -1)
        high = _wilson((count + open_cases) / copies, worth, +1)
        value = count / base
        low, high = max(0, min(low, value)), min(1, max(high, value))
        return cls(round(count), round(base), value, low, high, copies)


def _wilson(count: float, base: float, side: int) -> float:
    spread = Z * sqrt(count * (base - count) / base + Z**2 / 4)
    return (count + Z**2 / 2 + side * spread) / (base + Z**2)


def trend(now: Rate, before: Rate) -> Trend:
    """Unclear while Newcombe's interval for the difference holds 0, or the cases are too few."""
    copies = max(now.copies, before.copies)  # or a period without a case would seem to have none
    if (now.count + before.count) / copies < FEWEST_CASES:
        return "unclear"
    lower, higher = sorted((now, before), key=lambda rate: rate.value)
    margin = hypot(
        higher.value - _wilson(higher.count / copies, higher.base / copies, -1),
        _wilson(lower.count / copies, lower.base / copies, +1) - lower.value,
    )
    if higher.value - lower.value <= margin:
        return "unclear"
    return "rising" if higher is now else "falling"
