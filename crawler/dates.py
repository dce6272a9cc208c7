"""Dates as Turkish archives write them."""

import re
from contextlib import suppress
from datetime import date, datetime

from django.utils import timezone

from ml.text import fold

_MONTHS = "ocak şubat mart nisan mayıs haziran temmuz ağustos eylül ekim kasım aralık"
_PLAIN = str.maketrans("çğıöşü", "cgiosu")
_MONTH_NUMBERS = {
    spelling: number
    for number, name in enumerate(_MONTHS.translate(_PLAIN).split(), start=1)
    for spelling in (name, name[:3])
}
_YEAR_FIRST = re.compile(r"(\d{4})[-./](\d\d?)[-./](\d\d?)(?!\d)")
_DAY_FIRST = re.compile(r"(?<!\d)(\d\d?)([-./])(\d\d?)\2(\d{4})(?!\d)")
_NAMED_MONTH = re.compile(r"(?<!\d)(\d\d?)[\s.-]+([a-z]+)[\s.,-]+(\d{4})(?!\d)")


def parse_date(text: str) -> date:
    """The Istanbul day that the text names, or a ValueError that says why there is none."""
    text = text.strip()
    with suppress(ValueError, OverflowError):
        moment = datetime.fromisoformat(text)
        return timezone.localdate(moment) if moment.tzinfo else moment.date()
    unknown = ValueError(f"{text[:40]!r} is no date; write it as 2025-02-03 or 03.02.2025")
    if found := _YEAR_FIRST.match(text):
        year, month, day = map(int, found.groups())
    elif found := _DAY_FIRST.search(text):
        day, month, year = int(found[1]), int(found[3]), int(found[4])
        if found[2] == "/" and day != month and max(day, month) <= 12:
            raise ValueError(
                f"{found[0]} may have the day or the month first; write it as YYYY-MM-DD"
            )
    elif (found := _NAMED_MONTH.search(fold(text).translate(_PLAIN))) and (
        found[2] in _MONTH_NUMBERS
    ):
        day, month, year = int(found[1]), _MONTH_NUMBERS[found[2]], int(found[3])
    else:
        raise unknown
    try:
        return date(year, month, day)
    except ValueError:
        raise unknown from None
