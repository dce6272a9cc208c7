"""False alarms and caught jumps on a simulated press: python -m benchmarks.alerts.

The test's settings were chosen on seeds 0 to 19, so figures are reported from seed 1000 on.
The result is Markdown tables.
"""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ml.jumps import DAILY_RISK, QUIET_DAYS, SPAN, Floats, Series, find_jumps

GROUPS = 49
MONTH = 365 / 12
VOLUME_BY_WEEKDAY = np.array([1.1, 1.1, 1.1, 1.1, 1.1, 0.9, 0.6])
HOSTILITY_BY_WEEKDAY = np.array([0.9, 0.95, 0.95, 0.95, 1.1, 1.0, 1.3])
LOOKS = (0.5, 0.8, 1.0)
"""A day is judged several times, as these parts of it have come in."""
TRIALS = 25


@dataclass(frozen=True)
class Press:
    articles: float = 900
    flagged: float = 0.02
    skew: float = 1.0
    """The group of rank r is named in proportion to r to the minus this."""
    swing: float = 0.25
    """How far a group's share, and its coverage, stray on a day, as a standard deviation."""
    memory: float = 0.3
    """The correlation of that between one day and the next."""
    agency: float = 0.015
    """The share of stories that are copied, by 30 papers on average."""
    missed: float = 0.02
    """The share of copies that are not recognised, and so count as stories of their own."""
    leader: float | None = None
    """The flagged stories a day of the most named group, if they are not left to chance."""


class Days(NamedTuple):
    """Group by day by look. Each look holds the earlier ones."""

    flagged: Floats
    named: Floats

    def seen(self, day: int, look: int, rescored: int = 0) -> Series:
        start = max(day + 1 - SPAN, 0)
        flagged, named = (
            np.column_stack([part[:, start:day, -1], part[:, day, look]]) for part in self
        )
        return Series(flagged, named, max(rescored - start, 0))


def simulate(press: Press, seed: int, raised: Floats) -> Days:
    """`raised` multiplies each group's flagged share on each day."""
    draw, days = np.random.default_rng(seed), raised.shape[1]
    weekday = np.arange(days) % 7
    frequency = np.arange(1, GROUPS + 1) ** -press.skew
    frequency /= frequency.sum()
    share = draw.lognormal(0, 0.5, GROUPS)
    share *= press.flagged / (share @ frequency)
    stories = press.articles / (1 + press.agency * 30)
    if press.leader:
        share[0] = press.leader / (stories * frequency[0])
    coverage = stories * frequency[:, None] * VOLUME_BY_WEEKDAY[weekday] * _moods(press, draw, days)
    hostility = share[:, None] * HOSTILITY_BY_WEEKDAY[weekday] * _moods(press, draw, days) * raised
    arriving = coverage[:, :, None] * np.diff(LOOKS, prepend=0)
    flagged, harmless = (
        _with_copies(press, draw, arriving * part[:, :, None])
        for part in (hostility, np.maximum(1 - hostility, 0))
    )
    return Days(flagged.cumsum(axis=2), (flagged + harmless).cumsum(axis=2))


def _moods(press: Press, draw: np.random.Generator, days: int) -> Floats:
    noise = draw.normal(size=(GROUPS, days))
    for day in range(1, days):
        fresh = np.sqrt(1 - press.memory**2) * noise[:, day]
        noise[:, day] = press.memory * noise[:, day - 1] + fresh
    return np.exp(press.swing * noise - press.swing**2 / 2)


def _with_copies(press: Press, draw: np.random.Generator, mean: Floats) -> Floats:
    """A copied story is in the next morning's papers too, and some copies look like new ones."""
    stories = draw.poisson(mean)
    copied = draw.binomial(stories, press.agency)
    copies = draw.poisson(draw.gamma(2 * copied, 15))
    counted = stories + draw.binomial(copies, press.missed)
    counted[:, 1:, 0] += copied[:, :-1].sum(axis=2)
    return counted.astype(np.float64)


def alarms(
    days: Days, judged: range, risk: float = DAILY_RISK, rescored: int = 0
) -> Iterator[tuple[int, int]]:
    """The day and the group of each new alert."""
    last: dict[int, int] = {}
    for day in judged:
        for look in range(len(LOOKS)):
            for jump in find_jumps(days.seen(day, look, rescored), risk):
                if day - last.get(jump.row, -SPAN) > QUIET_DAYS:
                    yield day, jump.row
                last[jump.row] = day


def false_alarms(press: Press, seed: int, length: int, risk: float = DAILY_RISK) -> float:
    """A month, from the first day of an empty archive on."""
    days = simulate(press, seed, np.ones((GROUPS, length)))
    return len(list(alarms(days, range(length), risk))) / length * MONTH


def caught(press: Press, seed: int, group: int, risk: float = DAILY_RISK) -> tuple[float, float]:
    """How often a tripling is caught by the end of its second day, and of its seventh."""
    delays = []
    for trial in range(TRIALS):
        start = SPAN + trial % 7
        raised = np.ones((GROUPS, start + 7))
        raised[group, start:] = 3
        days = simulate(press, seed * TRIALS + trial, raised)
        found = alarms(days, range(start, start + 7), risk)
        delays.append(next((day - start for day, row in found if row == group), 7))
    return float(np.mean(np.less(delays, 2))), float(np.mean(np.less(delays, 7)))


def after_new_model(seed: int, *, told: bool, risk: float = DAILY_RISK) -> int:
    """Alarms in the first month of a model that flags about twice as much, unevenly by group."""
    raised = np.ones((GROUPS, SPAN + 30))
    raised[:, SPAN:] = 2 * np.random.default_rng(seed).lognormal(0, 0.3, (GROUPS, 1))
    days = simulate(Press(), seed, raised)
    return len(list(alarms(days, range(SPAN, SPAN + 30), risk, SPAN if told else 0)))


PRESSES = {
    "The usual": Press(),
    "One group in two articles of five": Press(skew=1.4),
    "Calm: no swings, no copies": Press(swing=0, agency=0),
    "Stormy: swings of 40% that last": Press(swing=0.4, memory=0.5),
    "One copy in ten not recognised": Press(missed=0.1),
    "Every copy counted as a story": Press(missed=1),
    "A tenth of the articles": Press(articles=90),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first-seed", type=int, default=1000)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--risk", type=float, default=DAILY_RISK)
    options = parser.parse_args()
    seeds, risk = range(options.first_seed, options.first_seed + options.seeds), options.risk

    print("| Press | False alarms a month (worst year) | Most named group | 2nd | 5th |")
    print("|---" * 5 + "|")
    for name, press in PRESSES.items():
        rates = [false_alarms(press, seed, 365, risk) for seed in seeds]
        cells = [f"{np.mean(rates):.2f} ({max(rates):.2f})"]
        for group in (0, 1, 4):
            soon, late = np.mean([caught(press, seed, group, risk) for seed in seeds], axis=0)
            cells.append(f"{soon:.0%} ({late:.0%})")
        print("|", " | ".join([name, *cells]), "|", flush=True)
    print("\nGroups: triplings caught within two days (and seven).\n")
    print("| Flagged stories a day, before | Caught within two days | Within seven |")
    print("|---" * 3 + "|")
    for stories in (1, 2, 3, 4, 6, 8):
        press = Press(leader=stories)
        soon, late = np.mean([caught(press, seed, 0, risk) for seed in seeds], axis=0)
        print(f"| {stories} | {soon:.0%} | {late:.0%} |", flush=True)
    print()
    for told in (True, False):
        mean = np.mean([after_new_model(seed, told=told, risk=risk) for seed in seeds])
        print(f"Alarms in a new model's first month, {'with' if told else 'no'} notice: {mean:.2f}")


if __name__ == "__main__":
    main()
