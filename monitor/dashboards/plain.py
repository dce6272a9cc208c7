"""Figures as a header and rows of plain values, for CSV. No data is an empty cell."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from monitor.dashboards import wording
from monitor.dashboards.dimensions import DIMENSIONS
from monitor.dashboards.figures import Grid, Row, Story, Table, unit_of

Plain = tuple[list[str], list[list[object]]]


def plain(figures: Table | Grid | Sequence[Story]) -> Plain:
    if isinstance(figures, Grid):
        corner = (
            f"{DIMENSIONS[figures.down].label} ({wording.counted(figures.measure, figures.unit)})"
        )
        lines = zip(figures.rows, figures.numbers, strict=True)
        header = [corner, *(column.label for column in figures.columns)]
        return header, [[row.label, *numbers] for row, numbers in lines]
    if isinstance(figures, Table):
        named = [{figures.heading: row.label, **_compared(row)} for row in figures.all_rows]
    else:
        named = [
            {_("Story"): s.row.label, _("Outlets"): s.outlets, **_values(s.row)} for s in figures
        ]
    header = list(dict.fromkeys(name for row in named for name in row))
    return header, [[row.get(name) for name in header] for row in named]


def _compared(row: Row) -> dict[str, object]:
    before = _values(row.earlier) if row.earlier else {}
    return _values(row) | {
        f"{_('Earlier period')}: {name}": value for name, value in before.items()
    }


def _values(row: Row) -> dict[str, object]:
    values: dict[str, object] = {
        _("From"): row.selection.since,
        _("To"): row.selection.until,
        _("Articles collected"): row.cell("collected").number,
        _("Articles read"): row.cell("read").number,
        _("Articles scored"): row.cell("scored").number,
    }
    for measure, share, rate in (
        ("confirmed", _("Share of read"), row.confirmed_rate),
        ("flagged", _("Share of scored"), row.flagged_rate),
    ):
        values[wording.counted(measure, unit_of(measure, row.unit))] = row.cell(measure).number
        low, high = _("Lower limit"), _("Upper limit")
        parts = {share: "value", f"{share}: {low}": "low", f"{share}: {high}": "high"}
        values |= {name: rate and round(getattr(rate, part), 5) for name, part in parts.items()}
    return values
