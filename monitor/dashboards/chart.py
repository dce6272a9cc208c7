"""The data of the weekly chart, for `static/dashboards/weeks.js`."""

from collections.abc import Sequence
from datetime import date, timedelta

from django.utils import timezone
from django.utils.formats import date_format

from monitor.dashboards.counts import Row
from monitor.dashboards.selection import MEASURES

WEEKS_SHOWN = 52


def weekly_chart(rows: Sequence[Row]) -> dict[str, object] | None:
    """The newest weeks. One without articles is a gap, and not a zero."""
    today = timezone.localdate()
    weeks = {r.label: r.cells for r in rows if isinstance(r.label, date) and r.label <= today}
    if not weeks:
        return None
    count = min((max(weeks) - min(weeks)).days // 7 + 1, WEEKS_SHOWN)
    mondays = [max(weeks) - timedelta(weeks=back) for back in reversed(range(count))]
    return {
        "weeks": [date_format(monday, "j M") for monday in mondays],
        "series": [
            {
                "name": name,
                "label": MEASURES[name].label,
                "counts": [weeks[m][name].articles if m in weeks else None for m in mondays],
                "links": [weeks[m][name].selection.url if m in weeks else None for m in mondays],
            }
            for name in ("flagged", "confirmed")
        ],
    }
