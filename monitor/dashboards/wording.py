"""Numbers in the reader's language, and the sentences that say what they count."""

from django.utils.formats import date_format, number_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from monitor.dashboards.figures import Row, Unit
from monitor.dashboards.rates import Rate
from monitor.dashboards.selection import Selection

NO_DATA = "–"

TRENDS = {
    "rising": gettext_lazy("Rising"),
    "falling": gettext_lazy("Falling"),
    "unclear": gettext_lazy("No clear change"),
}
ARROWS = {"rising": "▲", "falling": "▼"}
_COUNTED = {
    ("confirmed", "articles"): gettext_lazy("Confirmed articles"),
    ("confirmed", "findings"): gettext_lazy("Confirmed findings"),
    ("confirmed", "stories"): gettext_lazy("Confirmed stories"),
    ("flagged", "articles"): gettext_lazy("Flagged articles"),
    ("flagged", "stories"): gettext_lazy("Flagged stories"),
}


def number(value: int | None) -> str:
    if value is None:
        return NO_DATA
    return str(value) if value < 1000 else number_format(value, force_grouping=True)


def signed(change: int | None) -> str:
    if not change:
        return number(change)
    return ("+" if change > 0 else "−") + number(abs(change))


def percent(share: float) -> str:
    return _("%(number)s%%") % {"number": _hundredths(share)}


def interval(rate: Rate) -> str:
    return f"{_hundredths(rate.low)}–{_hundredths(rate.high)}"


def _hundredths(share: float) -> str:
    """One in five thousand is not 0.0%."""
    return number_format(f"{share * 100:.{2 if 0 < share < 0.001 else 1}f}")


def counted(measure: str, unit: Unit) -> str:
    return str(_COUNTED[measure, unit])


def days(selection: Selection) -> str:
    if selection.undated:
        return _("Undated")
    if selection.period or not (selection.since or selection.until):
        return str(selection.period or _("All time"))
    since, until = (
        date_format(day, "j M Y") if day else "…" for day in (selection.since, selection.until)
    )
    return f"{since} – {until}"


def base(row: Row) -> str:
    return _("Base: %(collected)s articles collected, %(read)s read.") % {
        "collected": number(row.collected),
        "read": number(row.read),
    }
