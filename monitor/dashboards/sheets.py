"""Figures laid out as a table for a page. Every number links to its articles."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from monitor.dashboards import wording
from monitor.dashboards.dimensions import DIMENSIONS, UNKNOWN
from monitor.dashboards.figures import Cell, Grid, Row, Story, Table, unit_of
from monitor.dashboards.rates import Rate
from monitor.dashboards.selection import MEASURES
from monitor.dashboards.tally import WITHOUT_BASE

SHADES = 5
"""The depths in which `static/dashboards/figures.css` shades a heat map."""

_PAGES = {"group": "group_dashboard", "outlet": "outlet_dashboard"}


class Entry(NamedTuple):
    text: str
    url: str = ""
    style: str = ""
    hint: str = ""


class Sheet(NamedTuple):
    header: list[str]
    rows: list[list[Entry]]
    """The first entry of each names it."""


def table_sheet(table: Table, measure: str) -> Sheet:
    """`measure` leads, with its rate and its change. The other one stands apart, by the base."""
    rows = table.all_rows
    other = "flagged" if measure == "confirmed" else "confirmed"
    share = _("Share of read") if measure == "confirmed" else _("Share of scored")
    columns: dict[str, Callable[[Row], Entry]] = {
        table.heading: lambda row: _name(table.dimension, row),
        wording.counted(measure, unit_of(measure, table.unit)): _number_of(measure),
        share: lambda row: _rate(getattr(row, f"{measure}_rate")),
    }
    if any(row.earlier for row in rows):
        columns[_("Earlier period")] = lambda row: _before(row, measure, table.step is not None)
        columns[_("Difference")] = lambda row: _change(row, measure)
    if all(row.flagged is not None for row in rows):
        columns[wording.counted(other, unit_of(other, table.unit))] = _number_of(other)
    if table.dimension not in WITHOUT_BASE:
        bases = ("read", "collected") if measure == "confirmed" else ("scored", "read", "collected")
        columns |= {str(MEASURES[base]): _number_of(base) for base in bases}
    return Sheet(list(columns), [[entry(row) for entry in columns.values()] for row in rows])


def grid_sheet(grid: Grid) -> Sheet:
    most = max((number for line in grid.numbers for number in line), default=0)

    def shaded(cell: Cell) -> Entry:
        shade = ceil((cell.number or 0) / most * SHADES) if most else 0
        return _number(cell)._replace(style=f"shade-{shade}")

    return Sheet(
        [str(DIMENSIONS[grid.down].label), *(column.label for column in grid.columns)],
        [
            [_name(grid.down, row), *(shaded(grid.cell(i, j)) for j in range(len(grid.columns)))]
            for i, row in enumerate(grid.rows)
        ],
    )


def story_sheet(stories: Sequence[Story]) -> Sheet:
    measures = ("collected", "read", "confirmed", "flagged")
    header = [_("Story"), _("Outlets"), _("Copies"), *(str(MEASURES[m]) for m in measures[1:])]
    rows = [
        [
            Entry(story.row.label, reverse("article", args=[story.row.key])),
            Entry(wording.number(story.outlets)),
            *(_number_of(measure)(story.row) for measure in measures),
        ]
        for story in stories
    ]
    return Sheet(header, rows)


def _name(dimension: str, row: Row) -> Entry:
    if dimension not in _PAGES or row.key == UNKNOWN:
        return Entry(row.label, hint=row.note)
    page = reverse(_PAGES[dimension], args=[row.key])
    return Entry(row.label, f"{page}?{row.selection.but(**{dimension: ''}).query}")


def _number(cell: Cell, style: str = "") -> Entry:
    if not cell.number:
        return Entry(wording.number(cell.number), style="zero")
    return Entry(wording.number(cell.number), cell.selection.url, style)


def _number_of(measure: str) -> Callable[[Row], Entry]:
    return lambda row: _number(row.cell(measure), measure)


def _rate(rate: Rate | None) -> Entry:
    if rate is None:
        return Entry(wording.NO_DATA, style="zero")
    return Entry(wording.percent(rate.value), hint=f"({wording.interval(rate)})")


def _before(row: Row, measure: str, with_days: bool) -> Entry:
    if row.earlier is None:
        return Entry(wording.NO_DATA, style="zero")
    entry = _number(row.earlier.cell(measure))
    return entry._replace(hint=f"({row.earlier.label})") if with_days else entry


def _change(row: Row, measure: str) -> Entry:
    trend = row.trend(measure)
    hint = f"{wording.ARROWS[trend]} {wording.TRENDS[trend]}" if trend in wording.ARROWS else ""
    return Entry(wording.signed(row.change(measure)), style="change", hint=hint)
