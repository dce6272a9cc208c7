"""The report's first paragraphs: how much, whether it rises, and who is behind most of it."""

from collections.abc import Iterator, Mapping

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from monitor.dashboards import wording
from monitor.dashboards.caveats import caveats
from monitor.dashboards.counts import Counts
from monitor.dashboards.figures import Row, Table, Totals
from monitor.dashboards.selection import UNKNOWN
from monitor.dashboards.wording import number, percent

LEADERS = 3

_TRENDS = {
    "rising": gettext_lazy("That is a rise, larger than chance would explain."),
    "falling": gettext_lazy("That is a fall, larger than chance would explain."),
    "unclear": gettext_lazy("The difference could be chance, so no rise or fall can be claimed."),
}
_LEADS = {
    "group": gettext_lazy("The groups targeted most often, by confirmed articles: %(names)s."),
    "outlet": gettext_lazy("The outlets with the most confirmed articles: %(names)s."),
    "category": gettext_lazy("The most frequent categories, by confirmed articles: %(names)s."),
}


def summary(counts: Counts, totals: Totals, breakdowns: Mapping[str, Table]) -> Iterator[str]:
    row = totals.row
    if row.selection.group not in ("", UNKNOWN):
        yield _(
            "This report covers only the articles that name or target the group. "
            "Confirmed ones target it."
        )
    if row.selection.category:
        yield _(
            "Only hate speech of the chosen category counts as confirmed in this report. "
            "The articles read and collected are not narrowed by it."
        )
    if not row.collected:
        yield _("No article was collected for this period, so nothing can be said about it.")
    elif not row.read:
        yield _(
            "Articles collected: %(collected)s. None has been read and decided yet, "
            "so nothing can be said about hate speech in them."
        ) % {"collected": number(row.collected)}
    else:
        yield _amount(totals)
        yield _change(row)
        yield from caveats(counts)
        yield from (
            _LEADS[dimension] % {"names": names}
            for dimension in _LEADS
            if dimension in breakdowns and (names := _leaders(breakdowns[dimension].rows))
        )


def _amount(totals: Totals) -> str:
    row = totals.row
    found = ngettext(
        "Hate speech was confirmed in %(confirmed)s article, "
        "of %(read)s read and %(collected)s collected.",
        "Hate speech was confirmed in %(confirmed)s articles, "
        "of %(read)s read and %(collected)s collected.",
        row.confirmed,
    ) % {measure: number(getattr(row, measure)) for measure in ("confirmed", "read", "collected")}
    if not row.confirmed:
        return found
    units = _("Findings in them: %(findings)s. Distinct stories: %(stories)s.")
    return f"{found} {units % {str(unit): number(n) for unit, n in totals.confirmed.items()}}"


def _change(row: Row) -> str:
    before, trend = row.earlier, row.trend()
    if not (before and trend and before.confirmed_rate and row.confirmed_rate):
        return _("The period before has no figures to compare with.")
    moved = _(
        "In the period before (%(period)s) it was confirmed in %(confirmed)s of %(read)s read. "
        "Its share of the articles read went from %(before)s to %(now)s."
    ) % {
        "period": wording.days(before.selection),
        "confirmed": number(before.confirmed),
        "read": number(before.read),
        "before": percent(before.confirmed_rate.value),
        "now": percent(row.confirmed_rate.value),
    }
    return f"{moved} {_TRENDS[trend]}"


def _leaders(rows: list[Row]) -> str:
    """No name is singled out from others with the same count, as the alphabet would do."""
    hit = [row for row in rows if row.confirmed]
    if len(hit) > LEADERS:
        with_ties = [row for row in hit if row.confirmed >= hit[LEADERS - 1].confirmed]
        clear = [row for row in with_ties if row.confirmed > hit[LEADERS - 1].confirmed]
        hit = with_ties if len(with_ties) <= 2 * LEADERS else clear
    return "; ".join(f"{row.label} ({number(row.confirmed)})" for row in hit)
