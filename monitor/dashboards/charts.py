"""What `static/dashboards/charts.js` draws."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from monitor.dashboards import wording
from monitor.dashboards.figures import Cell, Row, Story, Table, unit_of

Chart = dict[str, object]

MOST_BARS = 25


def table_chart(table: Table, measure: str) -> Chart | None:
    """Lines show a gap as a gap, where a missing bar would look like a zero."""
    leading = [*table.rows[:MOST_BARS], *table.rest]
    with_bars = [row for row in leading if row.cell(measure).number or row.change(measure)]
    rows = table.rows if table.step else with_bars
    if not rows:
        return None
    with_both = table.step and rows[0].flagged is not None
    series = [
        _series(
            name, wording.counted(name, unit_of(name, table.unit)), [r.cell(name) for r in rows]
        )
        for name in (("confirmed", "flagged") if with_both else (measure,))
    ]
    if any(row.earlier for row in rows):
        label = f"{_('Earlier period')}: {wording.counted(measure, unit_of(measure, table.unit))}"
        series.append(
            _series(
                "earlier", label, [r.earlier.cell(measure) if r.earlier else None for r in rows]
            )
        )
    return _chart("line" if table.step else "bar", rows, series)


def story_chart(stories: Sequence[Story]) -> Chart | None:
    rows = [story.row for story in stories[:MOST_BARS]]
    reach: dict[str, object] = {
        "name": "reach",
        "label": _("Outlets"),
        "numbers": [story.outlets for story in stories[:MOST_BARS]],
        "links": [row.cell("collected").selection.url for row in rows],
    }
    return _chart("bar", rows, [reach]) if rows else None


def _chart(kind: str, rows: Sequence[Row], series: list[dict[str, object]]) -> Chart:
    return {"kind": kind, "labels": [row.note or row.label for row in rows], "series": series}


def _series(name: str, label: str, cells: Sequence[Cell | None]) -> dict[str, object]:
    return {
        "name": name,
        "label": label,
        "numbers": [cell and cell.number for cell in cells],
        "links": [cell.selection.url if cell and cell.number else None for cell in cells],
    }
