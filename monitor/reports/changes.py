"""What a published report would say if it were counted today."""

from typing import NamedTuple

from monitor.dashboards.sieve import Sieve
from monitor.reports.composing import compose, confirmed_in
from monitor.reports.document import Document, Example, Table
from monitor.reports.models import Report
from monitor.reports.publishing import edition


class Figure(NamedTuple):
    table: str
    row: str
    column: str
    text: str


class Change(NamedTuple):
    table: str
    row: str
    column: str
    published: str | None
    """None where the table had no such cell."""
    now: str | None


class Changes(NamedTuple):
    figures: list[Change]
    examples: list[Example]
    """As published. They are no longer confirmed, or their findings are different."""
    confirmed: list[int]
    withdrawn: list[int]

    @property
    def exist(self) -> bool:
        return any(self)


def changes_since(report: Report, language: str) -> Changes:
    """Figures are matched by key, so a new name for an outlet or a group is no change."""
    sieve, published = Sieve(), edition(report, language)
    fresh = compose(report, sieve, language)
    then, now = _figures(published), _figures(fresh)
    figures = []
    for key, figure in (now | then).items():
        texts = [side[key].text if key in side else None for side in (then, now)]
        if texts[0] != texts[1]:
            figures.append(Change(figure.table, figure.row, figure.column, *texts))

    tables = list(dict.fromkeys(figure.table for figure in (now | then).values()))
    figures.sort(key=lambda change: tables.index(change.table))

    quoted = {example.article: _passages(example) for example in _examples(fresh)}
    confirmed, frozen = confirmed_in(report, sieve), set(report.confirmed)
    standing = set(confirmed)
    return Changes(
        figures,
        [e for e in _examples(published) if quoted.get(e.article) != _passages(e)],
        [pk for pk in confirmed if pk not in frozen],
        [pk for pk in report.confirmed if pk not in standing],
    )


def _figures(document: Document) -> dict[tuple[str, str, str], Figure]:
    return {
        (table.key, name.key, column.key): Figure(table.caption, name.text, column.text, cell.text)
        for table in document.blocks
        if isinstance(table, Table)
        for name, *cells in table.rows
        for column, cell in zip(table.columns[1:], cells, strict=True)
    }


def _examples(document: Document) -> list[Example]:
    return [block for block in document.blocks if isinstance(block, Example)]


def _passages(example: Example) -> dict[str, list[str]]:
    return {quotation.key: quotation.passages for quotation in example.quotations}
