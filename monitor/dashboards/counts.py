"""The dashboard's tables. Each cell counts articles, and knows which."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from datetime import date, timedelta
from typing import NamedTuple, TypeVar

from django.db.models import Count
from django.utils.translation import gettext as _

from crawler.alphabet import alphabetical
from crawler.models import Outlet, TargetGroup
from monitor.dashboards.selection import MEASURES, UNKNOWN, Selection

K = TypeVar("K")
Tally = Mapping[str, Counter[K]]
"""For each measure, the number of articles under each key."""


class Cell(NamedTuple):
    articles: int
    selection: Selection


class Row(NamedTuple):
    label: str | date
    cells: dict[str, Cell]


def totals(selection: Selection) -> dict[str, Cell]:
    return {name: Cell(part.articles().count(), part) for name, part in _parts(selection).items()}


def by_group(selection: Selection) -> list[Row]:
    """An article counts under each of its groups, so these rows don't add up to the total."""
    tally: dict[str, Counter[str]] = {}
    for name, part in _parts(selection).items():
        targets = MEASURES[name].targets().filter(article__in=part.articles()).order_by()
        counted = targets.values_list("group__slug").annotate(Count("article", distinct=True))
        tally[name] = Counter(dict(counted))
        if selection.group in ("", UNKNOWN):
            tally[name][UNKNOWN] = replace(part, group=UNKNOWN).articles().count()
    rows = [
        _row(str(group), tally, group.slug, replace(selection, group=group.slug))
        for group in TargetGroup.objects.all()
        if selection.group in ("", group.slug)
    ]
    return _ranked(rows, _row(_("No group"), tally, UNKNOWN, replace(selection, group=UNKNOWN)))


def by_outlet(selection: Selection) -> list[Row]:
    tally = _tally(selection, "outlet")
    rows = [
        _row(outlet.name, tally, outlet.id, replace(selection, outlet=str(outlet.id)))
        for outlet in Outlet.objects.all()
    ]
    return _ranked(rows, _row(_("Unknown outlet"), tally, None, replace(selection, outlet=UNKNOWN)))


def by_week(selection: Selection) -> list[Row]:
    """Weeks run from Monday, newest first. One without articles has no row."""
    tally: dict[str, Counter[date | None]] = {name: Counter() for name in MEASURES}
    for name, days in _tally(selection, "date").items():
        for day, count in days.items():
            tally[name][day - timedelta(day.weekday()) if isinstance(day, date) else None] += count
    mondays = sorted({monday for weeks in tally.values() for monday in weeks if monday})
    rows = [
        _row(monday, tally, monday, selection.within(monday, monday + timedelta(6)))
        for monday in reversed(mondays)
    ]
    return _filled([*rows, _row(_("Undated"), tally, None, replace(selection, undated=True))])


def _parts(selection: Selection) -> dict[str, Selection]:
    return {name: replace(selection, measure=name) for name in MEASURES}


def _tally(selection: Selection, column: str) -> Tally[object]:
    return {
        name: Counter(dict(part.articles().values_list(column).annotate(Count("id"))))
        for name, part in _parts(selection).items()
    }


def _row(label: str | date, tally: Tally[K], key: K, selection: Selection) -> Row:
    return Row(label, {n: Cell(tally[n][key], part) for n, part in _parts(selection).items()})


def _filled(rows: list[Row]) -> list[Row]:
    return [row for row in rows if any(cell.articles for cell in row.cells.values())]


def _ranked(rows: list[Row], unknown: Row) -> list[Row]:
    def rank(row: Row) -> tuple[list[int], str]:
        counts = [-row.cells[name].articles for name in ("confirmed", "flagged", "collected")]
        return counts, alphabetical(row.label)

    return _filled([*sorted(rows, key=rank), unknown])
