"""Shares with their 95% intervals, and whether one has moved."""

from dataclasses import dataclass
from math import hypot, sqrt
from typing import Literal, Self

Z = 1.959964

Trend = Literal["rising", "falling", "unclear"]


@dataclass(frozen=True)
class Rate:
    """From 0 to 1."""

    count: int
    base: int
    value: float
    low: float
    high: float

    @classmethod
    def of(cls, count: int, base: int, *, open_cases: int = 0) -> Self | None:
        """Wilson's interval, which holds at 0 of 5 too. It spans either end of any open cases."""
        if not base:
            return None
        low = _wilson(count, base + open_cases, -1)
        high = _wilson(count + open_cases, base + open_cases, +1)
        value = count / base
        return cls(count, base, value, max(0, min(low, value)), min(1, max(high, value)))


def _wilson(count: int, base: int, side: int) -> float:
    spread = Z * sqrt(count * (base - count) / base + Z**2 / 4)
    return (count + Z**2 / 2 + side * spread) / (base + Z**2)


def trend(now: Rate, before: Rate) -> Trend:
    """Unclear while Newcombe's interval for the difference holds 0."""
    change = now.value - before.value
    if change > hypot(now.value - now.low, before.high - before.value):
        return "rising"
    if -change > hypot(now.high - now.value, before.value - before.low):
        return "falling"
    return "unclear"
