"""The one place where numbers are computed: for the pages, the report, the exports and the API.

    counts = Counts(Selection(group="syrian").during(quarter), earlier=quarter.previous())
    counts.totals().row.confirmed            # and .collected, .read, .flagged, .confirmed_rate
    counts.by("outlet", limit=10).rows       # each with .label, .earlier, .change(), .trend()
    counts.cross("outlet", "category")
    counts.series("week")
    row.cell("confirmed").selection.url      # the articles behind a number

`figures` describes the results, and turns them into JSON and back. The template tag in
`templatetags/figures.py` shows one as a chart with its table, and `plain` gives its bare rows.
"""

from dataclasses import replace
from functools import cached_property

import numpy as np
from django.utils.translation import gettext as _

from crawler.alphabet import alphabetical
from monitor.dashboards.dimensions import DIMENSIONS
from monitor.dashboards.facts import Array
from monitor.dashboards.figures import (
    Grid,
    Prevalence,
    Row,
    Story,
    Table,
    Totals,
    Unit,
    measured,
    unit_of,
)
from monitor.dashboards.periods import Period, Step
from monitor.dashboards.prevalence import estimate
from monitor.dashboards.selection import Selection
from monitor.dashboards.series import SUPPLIERS, Timeline, is_gap, supply
from monitor.dashboards.sieve import Sieve
from monitor.dashboards.stories import widest_stories
from monitor.dashboards.tally import Tallies, tally, whole

_ALL_UNITS: tuple[Unit, ...] = ("articles", "findings", "stories")


class Counts:
    """The figures of a selection, all from the moment at which this was made.

    Every row has all measures, so the selection's own measure only says what tables are ranked by
    and what grids hold: flagged if it is "flagged", and else confirmed. With `earlier`, each row
    carries its figures for that period too.
    """

    def __init__(
        self,
        selection: Selection,
        unit: Unit = "articles",
        earlier: Period | None = None,
        *,
        sieve: Sieve | None = None,
    ) -> None:
        flagged = selection.measure == "flagged" and not selection.category
        self.measure = "flagged" if flagged else "confirmed"
        self.selection, self.unit, self.earlier = selection.but(measure="collected"), unit, earlier
        self.sieve = sieve or Sieve()
        self._tallies: dict[tuple[Selection, str], Tallies] = {}

    def narrowed(self, **filters: object) -> "Counts":
        """The figures of the same moment under other filters. It is cheaper than a new one."""
        selection = self.selection.but(measure=self.measure).but(**filters)
        return Counts(selection, self.unit, self.earlier, sieve=self.sieve)

    @cached_property
    def total(self) -> Row:
        row = self._total(self.selection)
        if self.earlier:
            return replace(row, earlier=self._total(self.selection.during(self.earlier)))
        return row

    def totals(self) -> Totals:
        confirmed = measured(self.selection, "confirmed")
        undated = self.selection.but(since=None, until=None, undated=True)
        return Totals(
            row=self.total,
            confirmed={u: int(tally(self.sieve, confirmed, whole, u).sum()) for u in _ALL_UNITS},
            awaiting=len(self.sieve.ids(measured(self.selection, "awaiting"))),
            undated=replace(self._total(undated), label=_("Undated")),
            prevalence=self.prevalence(),
        )

    def prevalence(self) -> Prevalence:
        return estimate(self.sieve, self.selection)

    def by(self, dimension: str, limit: int | None = None, offset: int = 0) -> Table:
        """A breakdown by one of `DIMENSIONS`, with the most hate speech first.

        An article counts under each of its groups, categories and patterns, and a story under
        each outlet that printed it, so those rows don't add up to the total.
        """
        sides = [self._along(self.selection, dimension)]
        if self.earlier:
            sides.append(self._along(self.selection.during(self.earlier), dimension))
        size = max(map(len, sides))
        codes = np.flatnonzero(np.any([side.present(size) for side in sides], axis=0))
        known = codes[codes > 0]
        shown = self._ranked(dimension, known, size, None if limit is None else offset + limit)

        def row(code: int) -> Row:
            key, label = self.sieve.names.value(dimension, code)
            selection = self.selection.but(**{dimension: key})
            now = sides[0].row(code, key, label, selection)
            if not self.earlier:
                return now
            before = sides[1].row(code, key, label, selection.during(self.earlier))
            before = self._with_gap(before, dimension, code, self.selection.during(self.earlier))
            return replace(self._with_gap(now, dimension, code, self.selection), earlier=before)

        rows, rest = [row(code) for code in shown[offset:]], [row(0)] if 0 in codes else []
        return Table(dimension, str(DIMENSIONS[dimension].label), self.unit, rows, rest, len(known))

    def cross(
        self, down: str, across: str, rows: int | None = 12, columns: int | None = 12
    ) -> Grid:
        """A two-way table of so many leading values. Those without any hit are left out."""
        measure = "confirmed" if "category" in (down, across) else self.measure
        unit, names = unit_of(measure, self.unit), self.sieve.names
        counts = self if measure == self.measure else self.narrowed(measure=measure)
        lines, heads = (
            [row for row in counts.by(dimension, limit).all_rows if getattr(row, measure)]
            for dimension, limit in ((down, rows), (across, columns))
        )
        codes = [names.code(across, head.key) for head in heads]
        numbers = []
        for line in lines:
            counted = tally(self.sieve, measured(line.selection, measure), across, unit)
            numbers.append([int(counted[code]) if code < len(counted) else 0 for code in codes])
        return Grid(down, across, measure, unit, lines, heads, numbers)

    def series(self, step: Step | None = None, most: int = 1500) -> Table:
        """A row for each day, week or month, or for the last `most` of them. Empty ones are gaps.

        Without a period it runs from the archive's first day to its last, but not past today.
        """
        return Timeline(self.sieve, self.selection, self.unit).table(step, most, self.earlier)

    def stories(self, limit: int | None = 10) -> list[Story]:
        """The confirmed or flagged stories that most outlets printed, if more than one did."""
        return widest_stories(self.sieve, self.selection, self.measure, limit)

    def _total(self, selection: Selection) -> Row:
        row = Tallies(self.sieve, selection, whole, self.unit).row(0, "", _("Total"), selection)
        return replace(row, gap=not row.collected and is_gap(self.sieve, selection))

    def _with_gap(self, row: Row, dimension: str, code: int, among: Selection) -> Row:
        """An outlet that was not yet followed did not print no hate, and must not seem to rise."""
        if row.collected:
            return row
        if dimension not in SUPPLIERS:
            return replace(row, gap=is_gap(self.sieve, among))
        supplied = self._along(supply(among), dimension)
        return replace(row, gap=not supplied.column("collected", len(supplied) + code)[code])

    def _along(self, selection: Selection, dimension: str) -> Tallies:
        if (selection, dimension) not in self._tallies:
            self._tallies[selection, dimension] = Tallies(
                self.sieve, selection, dimension, self.unit
            )
        return self._tallies[selection, dimension]

    def _ranked(self, dimension: str, codes: Array, size: int, stop: int | None) -> list[int]:
        """Names settle ties. Only the values that may be shown are named: authors are many."""
        tallies = self._along(self.selection, dimension)
        columns = [tallies.column(m, size) for m in (self.measure, "confirmed", "flagged")]
        if self.earlier:
            before = self._along(self.selection.during(self.earlier), dimension)
            columns.append(before.column(self.measure, size))
        keys = -np.array([*columns, tallies.column("collected", size)])
        order = codes[np.lexsort(keys[::-1, codes])]
        if stop and stop < len(order):
            tied = (keys[:, order[stop:]] == keys[:, [order[stop - 1]]]).all(axis=0)
            order = order[: stop + tied.sum()]
        ranks = dict(zip(order.tolist(), keys[:, order].T.tolist(), strict=True))
        value = self.sieve.names.value
        return sorted(ranks, key=lambda c: (ranks[c], alphabetical(value(dimension, c).label)))[
            :stop
        ]
