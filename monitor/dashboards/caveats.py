"""What makes a comparison of two periods unfair, in words for the dashboards and the report."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from monitor.dashboards.counts import Counts
from monitor.dashboards.series import days_with_data
from monitor.dashboards.wording import number, percent

DAYS_ALIKE = 0.9
"""The smaller over the larger. February and March are still alike."""
READING_ALIKE = 0.75


def caveats(counts: Counts) -> Iterator[str]:
    """None where a period has no data at all, as no comparison is made then."""
    now, before = counts.total, counts.total.earlier
    if before is None or now.change(counts.measure) is None:
        return
    days, days_before = (days_with_data(counts.sieve, row.selection) for row in (now, before))
    if _ratio(days, days_before) < DAYS_ALIKE:
        yield _(
            "The two periods are not covered alike. Days with data: %(now)s in this one, "
            "%(before)s in the earlier one. Compare their shares, and not their counts."
        ) % {"now": number(days), "before": number(days_before)}
    if counts.measure == "confirmed" and now.read and before.read:
        read, read_before = (row.read / row.collected for row in (now, before))
        if _ratio(read, read_before) < READING_ALIKE:
            yield _(
                "The two periods are not read alike: %(now)s of this one's articles, and "
                "%(before)s of the earlier one's. The likeliest are read first, so that alone "
                "can move both the count and the share."
            ) % {"now": percent(read), "before": percent(read_before)}


def _ratio(one: float, other: float) -> float:
    return min(one, other) / max(one, other) if one != other else 1
