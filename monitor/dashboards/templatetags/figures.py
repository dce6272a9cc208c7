"""Showing what `Counts` gives, on any page.

{% load figures %}
{% block scripts %}{% include "dashboards/_assets.html" %}{% endblock %}
{% figure table "outlets" _("By outlet") caption="July to September. Base: …" %}
{% include "dashboards/_totals.html" with totals=totals measure="confirmed" %}
"""

from collections.abc import Sequence

from django import template

from monitor.dashboards import charts, sheets, wording
from monitor.dashboards.figures import Grid, Row, Story, Table, measured
from monitor.dashboards.selection import Selection

register = template.Library()
for _filter in (wording.number, wording.signed, wording.percent, wording.interval, wording.days):
    register.filter(_filter)


@register.inclusion_tag("dashboards/_figure.html")
def figure(
    figures: Table | Grid | Sequence[Story],
    name: str,
    title: str,
    *,
    measure: str = "confirmed",
    caption: str = "",
    note: str = "",
    csv: str = "",
    more: str = "",
    level: int = 2,
) -> dict[str, object]:
    """A chart with its table. `name` is its id, and `csv` and `more` are addresses, if any."""
    shown: dict[str, object]
    if isinstance(figures, Grid):
        counted = wording.counted(figures.measure, figures.unit)
        shown = {"kind": "heat", "sheet": sheets.grid_sheet(figures), "counted": counted}
    elif isinstance(figures, Table):
        if any(row.flagged is None for row in figures.all_rows):
            measure = "confirmed"
        shown = {
            "kind": "series" if figures.step else "ranking",
            "sheet": sheets.table_sheet(figures, measure),
            "chart": charts.table_chart(figures, measure),
        }
    else:
        sheet, chart = sheets.story_sheet(figures), charts.story_chart(figures)
        shown = {"kind": "ranking", "sheet": sheet, "chart": chart}
    texts = {"name": name, "title": title, "caption": caption, "note": note}
    return shown | texts | {"csv": csv, "more": more, "level": level}


@register.simple_tag
def comparison(row: Row, measure: str) -> dict[str, object] | None:
    """One measure of a row, beside the earlier period's."""
    if row.earlier is None:
        return None
    trend = row.trend(measure)
    return {
        "counted": wording.counted(measure, row.cell(measure).unit),
        "now": row.cell(measure),
        "before": row.earlier.cell(measure),
        "rate": getattr(row, f"{measure}_rate"),
        "rate_before": getattr(row.earlier, f"{measure}_rate"),
        "trend": trend,
        "verdict": wording.TRENDS[trend] if trend else "",
    }


@register.filter
def listing(selection: Selection, measure: str) -> str:
    """The address of the articles behind one of its figures."""
    return measured(selection, measure).url
