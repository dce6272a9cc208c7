"""Counting a report, and laying it out as a `Document`."""

import re
from collections.abc import Iterator
from functools import cached_property

from django.utils import timezone, translation
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from monitor.dashboards import figures, wording
from monitor.dashboards.counts import Counts
from monitor.dashboards.dimensions import Names
from monitor.dashboards.sieve import Sieve
from monitor.reports import tables
from monitor.reports.document import Block, Chart, Document, Heading, Paragraph, Table
from monitor.reports.examples import examples
from monitor.reports.method import method
from monitor.reports.models import Report
from monitor.reports.summary import summary

MOST_ROWS = 25
MOST_BARS = 10
MOST_GRID_ROWS = 12

_SECTIONS = {
    "group": (gettext_lazy("Target groups"), gettext_lazy("Hate speech by target group")),
    "category": (gettext_lazy("Kinds of speech"), gettext_lazy("Hate speech by category")),
    "outlet": (gettext_lazy("Outlets"), gettext_lazy("Hate speech by outlet")),
    "scope": (gettext_lazy("National and local press"), gettext_lazy("Hate speech by reach")),
    "type": (gettext_lazy("Article types"), gettext_lazy("Hate speech by article type")),
}
"""Each breakdown's heading, and the caption of its chart and table."""

_OVERLAPS = {
    "group": gettext_lazy(
        "An article counts under each of its groups. A group's share is of the articles read "
        "that name or target it."
    ),
    "category": gettext_lazy("An article counts under each of its categories."),
}
_GRIDS = {
    "group": gettext_lazy("Target groups by category"),
    "outlet": gettext_lazy("Outlets by category"),
}


def confirmed_in(report: Report, sieve: Sieve) -> list[int]:
    """The ids of its confirmed articles, newest first."""
    return sieve.newest_first(sieve.ids(report.selection().but(measure="confirmed")))


def compose(report: Report, sieve: Sieve, language: str) -> Document:
    sieve.names = Names(sieve.facts)  # it keeps names in the language that first asked for them
    with translation.override(language):
        return _Composer(report, sieve).document(language)


class _Composer:
    def __init__(self, report: Report, sieve: Sieve) -> None:
        self.report, self.selection = report, report.selection()
        self.counts = Counts(self.selection, earlier=report.period.previous(), sieve=sieve)
        self.totals = self.counts.totals()

    def document(self, language: str) -> Document:
        blocks = list(self._blocks())
        for kind in (Table, Chart):
            for number, block in enumerate((b for b in blocks if isinstance(b, kind)), 1):
                block.number = number
        return Document(
            language=language,
            title=str(self.report),
            subtitle=" · ".join([str(self.report.period), *self.report.filter_names()]),
            status=self._status(),
            blocks=blocks,
        )

    @cached_property
    def _breakdowns(self) -> dict[str, figures.Table]:
        """A filter's own dimension would be a table of one row."""
        wanted = (name for name in _SECTIONS if not getattr(self.selection, name))
        return {name: self.counts.by(name) for name in wanted}

    @cached_property
    def _base(self) -> str:
        return wording.base(self.totals.row)

    @cached_property
    def _unit_and_base(self) -> str:
        return f"{wording.counted('confirmed', 'articles')}. {self._base}"

    def _status(self) -> str:
        day = timezone.localdate(self.report.published_at)
        if self.report.published_at:
            status = _("Published on %(day)s, with the figures of that day.")
        else:
            status = _("Draft, with the figures of %(day)s. They may still change.")
        unfinished = _("The period was not over on that day.") if self.report.until >= day else ""
        return f"{status % {'day': date_format(day, 'j F Y')}} {unfinished}".strip()

    def _blocks(self) -> Iterator[Block]:
        if introduction := self.report.introduction.strip():
            yield Heading(text=_("Introduction"))
            yield from (Paragraph(text=text) for text in re.split(r"\n\s*\n", introduction))
        yield Heading(text=_("Summary"))
        for text in summary(self.counts, self.totals, self._breakdowns):
            yield Paragraph(text=text)
        before = Counts(
            self.selection.during(self.report.period.previous()), sieve=self.counts.sieve
        )
        yield tables.totals_table(self.totals, before.totals())
        if self.totals.row.read:
            yield from self._over_time()
            for name in self._breakdowns:
                yield from self._breakdown(name)
        yield from self._examples()
        yield from method(self.counts, self.totals)

    def _over_time(self) -> Iterator[Block]:
        series, caption = self.counts.series(), _("Hate speech over time")
        if len(series.rows) > 1:
            yield Heading(text=_("Over time"))
            note = _joined(self._unit_and_base, _("A gap means no data."))
            yield tables.chart(series.rows, self.totals.row, caption, note, in_time=True)
            yield tables.time_table(series, caption, _("Brackets hold 95 per cent intervals."))

    def _breakdown(self, name: str) -> Iterator[Block]:
        table, (heading, caption) = self._breakdowns[name], map(str, _SECTIONS[name])
        known, unknown = ([r for r in rows if _has_hits(r)] for rows in (table.rows, table.rest))
        if not known:
            return
        yield Heading(text=heading)
        if leading := [row for row in known if row.confirmed]:
            note = _joined(self._unit_and_base, _cut(leading, MOST_BARS))
            yield tables.chart(leading[:MOST_BARS], self.totals.row, caption, note, in_time=False)

        more = _("Not shown, though with confirmed articles: %(n)s more.")
        note = _joined(
            self._base,
            _OVERLAPS.get(name),
            len(leading) > MOST_ROWS and more % {"n": len(leading) - MOST_ROWS},
            _("Brackets hold 95 per cent intervals."),
            _("▲ and ▼ mark a clear rise or fall in the share of read."),
        )
        findings = Counts(self.selection, "findings", self.counts.earlier, sieve=self.counts.sieve)
        rows = [*known[:MOST_ROWS], *unknown]
        yield tables.breakdown_table(table, rows, findings.by(name), caption, note)

        if leading and name in _GRIDS and "category" in self._breakdowns:
            grid = self.counts.cross(name, "category", MOST_GRID_ROWS, None)
            note = _joined(
                self._unit_and_base, _OVERLAPS["category"], _cut(leading, MOST_GRID_ROWS)
            )
            yield tables.grid_table(grid, str(_GRIDS[name]), note)

    def _examples(self) -> Iterator[Block]:
        confirmed = set(confirmed_in(self.report, self.counts.sieve))
        if standing := [pk for pk in self.report.examples if pk in confirmed]:
            yield Heading(text=_("Examples"))
            yield Paragraph(text=_("These passages hold hate speech, and are quoted as printed."))
            yield from examples(standing, self.selection)


def _has_hits(row: figures.Row) -> bool:
    return bool(row.confirmed or (row.earlier and row.earlier.confirmed))


def _cut(rows: list[figures.Row], shown: int) -> str:
    return _("Only the first %(n)s are shown.") % {"n": shown} if len(rows) > shown else ""


def _joined(*sentences: object) -> str:
    return " ".join(str(sentence) for sentence in sentences if sentence)
