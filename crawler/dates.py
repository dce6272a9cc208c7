"""Dates as Turkish archives write them."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime

from django.utils import timezone

from ml.text import ascii_fold

FIRST_YEAR = 1800

_MONTHS = (
    "ocak şubat mart nisan mayıs haziran temmuz ağustos eylül ekim kasım aralık",
    "january february march april may june july august september october november december",
)
_MONTH_NUMBERS = {
    spelling: number
    for months in _MONTHS
    for number, name in enumerate(ascii_fold(months).split(), start=1)
    for spelling in (name, name[:3])
}
_YEAR_FIRST = re.compile(r"(\d{4})[-./](\d\d?)[-./](\d\d?)(?!\d)")
_DAY_FIRST = re.compile(r"(?<!\d)(\d\d?)([-./])(\d\d?)\2(\d{4})(?!\d)")
_NAMED_MONTH = re.compile(r"(?<!\d)(\d\d?)[\s.-]+([a-z]+)[\s.,-]+(\d{4})(?!\d)")


def parse_date(text: str, *, day_first: bool = False) -> date:
    """The Istanbul day that the text names, or a ValueError that says why there is none."""
    text = text.strip()
    day = _moment(text) or _written(text, day_first)
    if day is None:
        raise ValueError(f"{text[:40]!r} is no date; write it as 2025-02-03 or 03.02.2025")
    if not FIRST_YEAR <= day.year <= timezone.localdate().year + 1:
        raise ValueError(f"{text[:40]!r} is no date on which a paper came out; check its year")
    return day


def _moment(text: str) -> date | None:
    with suppress(ValueError, OverflowError):
        if not text.isdecimal() or len(text) == len("YYYYMMDD"):
            moment = datetime.fromisoformat(re.sub(" (UTC|GMT)$", "Z", text))
            return timezone.localdate(moment) if moment.tzinfo else moment.date()
        if len(text) in (12, 13):  # milliseconds since 1970, as pandas writes dates
            return timezone.localdate(datetime.fromtimestamp(int(text) / 1000, UTC))
    return None


def _written(text: str, day_first: bool) -> date | None:
    if found := _YEAR_FIRST.match(text):
        year, month, day = map(int, found.groups())
    elif found := _DAY_FIRST.search(text):
        day, month, year = int(found[1]), int(found[3]), int(found[4])
        if found[2] == "/" and day != month and max(day, month) <= 12 and not day_first:
            raise ValueError(
                f"{found[0]} may have the day or the month first; write it as YYYY-MM-DD"
            )
    elif found := _NAMED_MONTH.search(ascii_fold(text)):
        day, month, year = int(found[1]), _MONTH_NUMBERS.get(found[2], 0), int(found[3])
    else:
        return None
    with suppress(ValueError):
        return date(year, month, day)
    return None
