"""The dashboards' figures as a report's tables and charts."""

from collections.abc import Sequence

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from monitor.dashboards import figures, wording
from monitor.dashboards.dimensions import DIMENSIONS
from monitor.dashboards.figures import Grid, Row, Totals, measured
from monitor.dashboards.rates import Rate
from monitor.reports.document import Cell, Chart, Series, Table


def totals_table(now: Totals, before: Totals) -> Table:
    earlier = _totals(before)
    rows = [
        [Cell(text=label, key=key), _shown(figure), _shown(earlier[key][1])]
        for key, (label, figure) in _totals(now).items()
    ]
    periods = {"now": now.row.selection, "before": before.row.selection}
    return Table(
        key="totals",
        caption=_("Totals"),
        columns=heads(measure=_("Measure"), **{k: wording.days(s) for k, s in periods.items()}),
        rows=rows,
        note=_(
            "Brackets hold 95 per cent intervals, and a dash means no data. A flag is a machine's "
            "suspicion and no finding: flagged articles are never added to confirmed ones."
        ),
    )


def breakdown_table(
    table: figures.Table, rows: Sequence[Row], findings: figures.Table, caption: str, note: str
) -> Table:
    """`findings` is the same breakdown in that unit."""
    counted = {row.key: row.cell("confirmed") for row in findings.all_rows}
    return Table(
        key=table.dimension,
        caption=caption,
        columns=heads(
            name=table.heading,
            confirmed=wording.counted("confirmed", "articles"),
            findings=wording.counted("confirmed", "findings"),
            read=_("Articles read"),
            share=_("Share of read"),
            before=_("Confirmed in the period before"),
            change=_("Change in articles"),
        ),
        rows=[
            [
                Cell(text=row.label, key=row.key),
                _shown(row.cell("confirmed")),
                _shown(counted[row.key]),
                _shown(row.cell("read")),
                _shown(row.confirmed_rate),
                _shown(row.earlier.cell("confirmed") if row.earlier else None),
                _change(row),
            ]
            for row in rows
        ],
        note=note,
    )


def time_table(series: figures.Table, caption: str, note: str) -> Table:
    measures = ("collected", "read", "confirmed")
    return Table(
        key="time",
        caption=caption,
        columns=heads(
            name=series.heading,
            collected=_("Articles collected"),
            read=_("Articles read"),
            confirmed=wording.counted("confirmed", "articles"),
            share=_("Share of read"),
        ),
        rows=[
            [
                Cell(text=row.label, key=row.key),
                *(_shown(row.cell(measure)) for measure in measures),
                _shown(row.confirmed_rate),
            ]
            for row in series.rows
        ],
        note=note,
    )


def grid_table(grid: Grid, caption: str, note: str) -> Table:
    corner = Cell(text=str(DIMENSIONS[grid.down].label))
    return Table(
        key=f"{grid.down}-{grid.across}",
        caption=caption,
        columns=[corner, *(Cell(text=column.label, key=column.key) for column in grid.columns)],
        rows=[
            [
                Cell(text=row.label, key=row.key),
                *(_shown(grid.cell(down, across)) for across in range(len(grid.columns))),
            ]
            for down, row in enumerate(grid.rows)
        ],
        note=note,
    )


def chart(rows: Sequence[Row], total: Row, caption: str, note: str, *, in_time: bool) -> Chart:
    """Confirmed articles, beside those of the period before if it has any data."""
    sides = {"confirmed": (total, rows), "earlier": (total.earlier, [r.earlier for r in rows])}
    series = []
    for name, (whole, parts) in sides.items():
        cells = [part.cell("confirmed") if part else None for part in parts]
        numbers = [cell.number if cell else None for cell in cells]
        if whole and any(number is not None for number in numbers):
            links = [_shown(cell).url or None for cell in cells]
            label = wording.days(whole.selection)
            series.append(Series(name=name, label=label, numbers=numbers, links=links))
    return Chart(
        shape="line" if in_time else "bar",
        caption=caption,
        labels=[_first_day(row) if in_time else row.label for row in rows],
        series=series,
        note=note,
    )


def heads(**headings: str) -> list[Cell]:
    return [Cell(text=text, key=key) for key, text in headings.items()]


def share(rate: Rate) -> str:
    return f"{wording.percent(rate.value)} ({wording.interval(rate)})"


def _change(row: Row) -> Cell:
    arrow = wording.ARROWS.get(row.trend() or "", "")
    return Cell(text=f"{wording.signed(row.change())} {arrow}".strip())


def _first_day(row: Row) -> str:
    """A week's whole name is too long for an axis."""
    period = row.selection.period
    assert period
    return date_format(period.since, "M Y" if period.months else "j M")


def _totals(totals: Totals) -> dict[str, tuple[str, figures.Cell | Rate | None]]:
    row = totals.row
    confirmed = row.cell("confirmed")
    in_units = {
        unit: (
            wording.counted("confirmed", unit),
            None if confirmed.number is None else confirmed._replace(number=number),
        )
        for unit, number in totals.confirmed.items()
    }
    awaiting = figures.Cell(totals.awaiting, "articles", measured(row.selection, "awaiting"))
    return {
        "collected": (_("Articles collected"), row.cell("collected")),
        "read": (_("Articles read"), row.cell("read")),
        "awaiting": (_("Articles that await review"), None if row.gap else awaiting),
        **{str(unit): figure for unit, figure in in_units.items()},
        "share": (_("Confirmed articles as a share of those read"), row.confirmed_rate),
        "prevalence": (_("Estimated prevalence, from the random share"), totals.prevalence.rate),
        "scored": (_("Articles scored by a machine"), row.cell("scored")),
        "flagged": (_("Flagged articles among the scored"), row.cell("flagged")),
    }


def _shown(figure: figures.Cell | Rate | None) -> Cell:
    if isinstance(figure, Rate):
        return Cell(text=share(figure))
    if figure is None:
        return Cell(text=wording.NO_DATA)
    url = figure.selection.url if figure.number else ""
    return Cell(text=wording.number(figure.number), url=url)
