"""Dates as Turkish archives, spreadsheets, pages and feeds write them."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta

from django.utils import timezone

from ml.text import ascii_fold, normalize

FIRST_YEAR = 1800

_MONTHS = (
    "ocak şubat mart nisan mayıs haziran temmuz ağustos eylül ekim kasım aralık",
    "january february march april may june july august september october november december",
)
_MONTH_NUMBERS = {
    spelling: number
    for months in _MONTHS
    for number, name in enumerate(ascii_fold(months).split(), start=1)
    for spelling in (name, name[:3], name[:4])
}
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_MONTH = r"(?P<month>\d\d?)"
_NAME = rf"(?<![a-z])(?P<month>{'|'.join(_MONTH_NUMBERS)})(?![a-z])"
_YEAR = r"(?P<year>\d{4})"
_SHORT_YEAR = r"(?P<year>\d\d)(?= \d\d?:|$)"
_FORMS = [
    re.compile(rf"(?<!\d){form}(?!\d)")
    for form in (
        rf"{_YEAR}[-./]{_MONTH}[-./]{_DAY}",
        rf"{_DAY} ?(?P<mark>[-./]) ?{_MONTH} ?(?P=mark) ?{_YEAR}",
        rf"{_DAY}[ ./-]*{_NAME}[ .,/-]*{_YEAR}",
        rf"{_NAME}\.? {_DAY},? (?:[\d:]{{8}} (?:\S+ )?)?{_YEAR}",
        rf"{_YEAR}[ -]{_NAME}[ -]{_DAY}",
        rf"^{_DAY}[ ,]{_MONTH}[ ,]{_YEAR}",
        rf"^{_DAY}(?P<mark>[./]){_MONTH}(?P=mark){_SHORT_YEAR}",
        rf"^{_DAY}[ ./-]{_NAME}[ ./-]{_SHORT_YEAR}",
        r"^(?P<day>\d\d)(?P<month>\d\d)(?P<year>(?:19|20)\d\d)$",
    )
]
_ZONED_TIME = re.compile(
    r"[ t,]+(?P<hour>\d\d?):(?P<minute>\d\d)(?::[\d.]+)? ?"
    r"(?:(?:gmt|utc)?(?P<hours>\+\d\d?|-\d\d(?=\d\d)):?(?P<minutes>\d\d)?(?!\d)|(?:gmt|utc|z)\b)"
)
_COMPACT = re.compile(r"((?:19|20)\d{6})(?:\d{4}|\d{6})?")
_SERIAL = re.compile(r"([1-9]\d{4})(?:[.,]\d+)?")
_NUMBER = re.compile(r"\d+([.,]\d+)?")
_EXCEL_EPOCH = date(1899, 12, 30)


def parse_date(text: str, *, day_first: bool = False) -> date:
    """The Istanbul day that the text names, or a ValueError that says why there is none."""
    text = " ".join(text.split())
    day = _moment(text) or _written(ascii_fold(normalize(text)), day_first)
    if day is None:
        raise ValueError(f"{text[:40]!r} is no date; write it as 2025-02-03 or 03.02.2025")
    if not FIRST_YEAR <= day.year <= timezone.localdate().year + 1:
        raise ValueError(f"{text[:40]!r} is no date on which a paper came out; check its year")
    return day


def date_in(text: str) -> date | None:
    """The date in a text that may be anything, where a bare number is a count or a price."""
    with suppress(ValueError):
        return None if _NUMBER.fullmatch(text) else parse_date(text, day_first=True)
    return None


def _moment(text: str) -> date | None:
    with suppress(ValueError, OverflowError):
        if compact := _COMPACT.fullmatch(text):
            return date.fromisoformat(compact[1])
        if serial := _SERIAL.fullmatch(text):  # a date whose cell has lost its format
            return _EXCEL_EPOCH + timedelta(days=int(serial[1]))
        if not text.isdecimal():
            moment = datetime.fromisoformat(text)
            return timezone.localdate(moment) if moment.tzinfo else moment.date()
        if len(text) in (12, 13):  # milliseconds since 1970, as pandas writes dates
            return timezone.localdate(datetime.fromtimestamp(int(text) / 1000, UTC))
    return None


def _written(text: str, day_first: bool) -> date | None:
    """The first date in the text, since a page gives the day of an update after that of print."""
    matches = filter(None, (form.search(text) for form in _FORMS))
    if not (found := min(matches, key=lambda match: match.start(), default=None)):
        return None
    day, year = int(found["day"]), int(found["year"])
    month = _MONTH_NUMBERS.get(found["month"]) or int(found["month"])
    if len(found["year"]) == 2:
        year += 2000 if 2000 + year <= timezone.localdate().year + 1 else 1900
    if found.groupdict().get("mark") == "/" and not day_first:
        if day != month and max(day, month) <= 12:
            raise ValueError(
                f"{found[0]} may have the day or the month first; write it as YYYY-MM-DD"
            )
        day, month = max(day, month), min(day, month)
    with suppress(ValueError, OverflowError):
        return _in_istanbul(datetime(year, month, day, tzinfo=UTC), text[found.end() :])
    return None


def _in_istanbul(midnight: datetime, rest: str) -> date:
    """Late in the evening in Greenwich it is the next day here."""
    if not (time := _ZONED_TIME.match(rest)):
        return midnight.date()
    hours = time["hours"] or "+0"
    offset = timedelta(hours=int(hours), minutes=int(hours[0] + (time["minutes"] or "0")))
    since = timedelta(hours=int(time["hour"]), minutes=int(time["minute"]))
    return timezone.localdate(midnight + since - offset)
