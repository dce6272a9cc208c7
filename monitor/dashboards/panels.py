"""The figures that dashboards are made of."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrPromise

from monitor.dashboards.counts import Counts
from monitor.dashboards.figures import Grid, Story, Table
from monitor.dashboards.patterns import with_examples
from monitor.dashboards.periods import Step

Figures = Table | Grid | Sequence[Story]

_SEVERAL_GROUPS = _(
    "Read and collected articles name the group or target it. Confirmed and flagged ones target "
    "it. An article counts under each of its groups."
)


class Panel(NamedTuple):
    title: StrPromise
    note: StrPromise | str = ""


PANELS = {
    "time": Panel(
        _("Over time"),
        _(
            "A break in a line means no data: nothing was collected, read or scored. "
            "The first and the last week or month may be cut short."
        ),
    ),
    "group": Panel(_("By target group"), _SEVERAL_GROUPS),
    "category": Panel(
        _("By category"),
        _("An article counts under each of its categories. Models don't tell categories apart."),
    ),
    "outlet": Panel(_("By outlet")),
    "scope": Panel(_("National or local")),
    "city": Panel(_("By city"), _("The city in which the outlet is published.")),
    "type": Panel(_("By article type")),
    "author": Panel(_("By author")),
    "group-category": Panel(_("Target group by category")),
    "outlet-group": Panel(_("Target group by outlet")),
    "outlet-category": Panel(_("Outlet by category")),
    "pattern": Panel(
        _("The most frequent patterns"),
        _("Hostile patterns of the lexicon, with an example. They need not be what was marked."),
    ),
    "stories": Panel(
        _("The stories that spread furthest"),
        _("Stories that several outlets printed. Every copy counts, whether it was read or not."),
    ),
}
"""A dimension's name is a breakdown, and two with a hyphen are a heat map."""

LEADING = 10
"""The rows that a dashboard shows of each."""


def figures_of(
    name: str, counts: Counts, step: Step | None, limit: int | None, offset: int = 0
) -> Figures:
    """The `limit` leading rows after `offset`. A series has a length of its own."""
    stop = None if limit is None else offset + limit
    if name == "time":
        return counts.series(step, most=20_000 if limit is None else 12 * limit)
    if name == "stories":
        return counts.stories(stop)[offset:]
    down, _hyphen, across = name.partition("-")
    if across:
        return counts.cross(down, across, stop, limit)
    table = counts.by(name, limit, offset)
    if limit == LEADING and table.size > LEADING:
        # Or outlets that did nothing would fill up a list of the worst.
        leaders = [r for r in table.rows if r.confirmed or r.flagged or r.change(counts.measure)]
        table = replace(table, rows=leaders or table.rows)
    return with_examples(table, counts) if name == "pattern" else table
