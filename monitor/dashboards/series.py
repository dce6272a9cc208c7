"""A selection's figures over time."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date

import numpy as np
from django.utils import timezone
from django.utils.translation import gettext as _

from monitor.dashboards.facts import Array
from monitor.dashboards.figures import Row, Table, Unit
from monitor.dashboards.periods import DAY, Period, Step, add_months, months_between
from monitor.dashboards.selection import Selection
from monitor.dashboards.sieve import Sieve
from monitor.dashboards.tally import Tallies

SUPPLIERS = ("outlet", "scope", "city")
"""The dimensions that say where articles come from, and not what is in them."""

_UNDATED, _BEFORE, _FIRST = range(3)
"""The codes along the axis. After the last period's comes one for all later days."""


def supply(selection: Selection) -> Selection:
    """All that its outlets sent. A day on which they wrote of other things is a true zero."""
    kept = ("since", "until", "undated", *SUPPLIERS)
    return Selection(**{name: getattr(selection, name) for name in kept})


def is_gap(sieve: Sieve, selection: Selection) -> bool:
    return bool(selection.since or selection.until) and not len(sieve.ids(supply(selection)))


def days_with_data(sieve: Sieve, selection: Selection) -> int:
    """Of its period, those on which its outlets sent anything."""
    days = sieve.facts.articles["day"][sieve.ids(supply(selection))]
    return int(np.count_nonzero(np.bincount(days - days.min()))) if len(days) else 0


class Timeline:
    def __init__(self, sieve: Sieve, selection: Selection, unit: Unit) -> None:
        self._sieve, self._selection, self._unit = sieve, selection, unit

    def table(self, step: Step | None, most: int, earlier: Period | None) -> Table:
        span = self._span()
        step = step or (span.fitting_step() if span else "week")
        parts = span.split(step, most) if span else []
        rows, rest = self._rows(self._selection, parts)
        if span and earlier:
            matching = _matching(parts, span, earlier, step)
            before, _rest = self._rows(self._selection.during(earlier), matching)
            rows[: len(before)] = (
                replace(r, earlier=b) for r, b in zip(rows, before, strict=False)
            )
        heading = {"day": _("Day"), "week": _("Week"), "month": _("Month")}[step]
        return Table(step, heading, self._unit, rows, rest, len(rows))

    def _span(self) -> Period | None:
        selection = self._selection
        if selection.undated or selection.period:
            return None if selection.undated else selection.period
        days = self._sieve.facts.articles["day"][self._sieve.ids(supply(selection))]
        days = days[(days > 0) & (days <= (selection.until or timezone.localdate()).toordinal())]
        if not len(days):
            return None
        first, last = date.fromordinal(days.min()), date.fromordinal(days.max())
        return Period(selection.since or first, selection.until or last)

    def _rows(self, selection: Selection, parts: Sequence[Period]) -> tuple[list[Row], list[Row]]:
        axis = self._axis(parts)
        tallies = Tallies(self._sieve, selection, axis, self._unit)
        after = _FIRST + len(parts)
        supplied = tallies.column("collected", after + 1)
        if not supplied[_FIRST:after].all():
            supplied = np.bincount(axis(self._sieve.ids(supply(selection))), minlength=after)
        rows = [
            replace(
                tallies.row(code, part.since.isoformat(), str(part), selection.during(part)),
                gap=not supplied[code],
            )
            for code, part in enumerate(parts, _FIRST)
        ]
        last = parts[-1].until if parts else timezone.localdate()
        outside = {
            after: (
                "later",
                _("Later days"),
                selection.but(since=max(last + DAY, selection.since or last)),
            ),
            _UNDATED: ("undated", _("Undated"), selection.but(undated=True)),
        }
        if parts:
            until = parts[0].since - DAY
            outside = {
                _BEFORE: ("earlier", _("Earlier days"), selection.but(until=until))
            } | outside
        present = tallies.present(after + 1)
        return rows, [tallies.row(code, *named) for code, named in outside.items() if present[code]]

    def _axis(self, parts: Sequence[Period]) -> Callable[[Array], Array]:
        """A table from each day's ordinal to its code."""
        starts = [part.since.toordinal() for part in parts]
        end = parts[-1].until.toordinal() + 1 if parts else 1
        lengths = np.diff([0, 1, *starts, end, end + 1])
        codes = np.repeat(np.arange(len(lengths), dtype=np.int16), lengths)
        days = self._sieve.facts.articles["day"]
        return lambda ids: codes.take(days.take(ids), mode="clip")


def _matching(parts: Sequence[Period], span: Period, earlier: Period, step: Step) -> list[Period]:
    """The stretches that lie as far into the earlier period. Months stay calendar months."""
    by_month = step == "month" and span.since.day == earlier.since.day

    def moved(day: date) -> date:
        if by_month:
            return add_months(day, months_between(span.since, earlier.since))
        return day - (span.since - earlier.since)

    shifted = (Period(moved(since), moved(until + DAY) - DAY) for since, until in parts)
    return [Period(s, min(u, earlier.until)) for s, u in shifted if s <= earlier.until]
