"""Stretches of Istanbul days: the usual ones, the one before, and their days, weeks or months."""

from datetime import date, timedelta
from typing import Literal, NamedTuple

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

Step = Literal["day", "week", "month"]

DAY = timedelta(1)


class Period(NamedTuple):
    """Both days are in it."""

    since: date
    until: date

    @property
    def days(self) -> int:
        return (self.until - self.since).days + 1

    @property
    def months(self) -> int:
        """0 unless it is made of whole calendar months."""
        whole = self.since.day == (self.until + DAY).day == 1
        return months_between(self.since, self.until + DAY) if whole else 0

    def previous(self) -> "Period":
        """The quarter before a quarter, and the ten days before ten days."""
        start = (
            add_months(self.since, -self.months) if self.months else self.since - self.days * DAY
        )
        return Period(start, self.since - DAY)

    def a_year_before(self) -> "Period":
        until = add_months(self.until + DAY, -12) - DAY
        return Period(min(add_months(self.since, -12), until), until)

    def fitting_step(self) -> Step:
        return "day" if self.days <= 45 else "week" if self.days <= 200 else "month"

    def split(self, step: Step, most: int) -> list["Period"]:
        """Its last days, weeks from Monday or months. The outer two may be cut short."""
        parts: list[Period] = []
        end = self.until
        while end >= self.since and len(parts) < most:
            back = {"day": 0, "week": end.weekday(), "month": end.day - 1}[step]
            parts.append(Period(max(self.since, end - back * DAY), end))
            end = parts[-1].since - DAY
        return parts[::-1]

    def __str__(self) -> str:
        since, until = self
        if self.months == 1:
            return date_format(since, "F Y")
        if since == until:
            return date_format(since, "j M Y")
        start = (
            "j M Y" if since.year != until.year else "j M" if since.month != until.month else "j"
        )
        return f"{date_format(since, start)} – {date_format(until, 'j M Y')}"


def months_between(start: date, end: date) -> int:
    return (end.year - start.year) * 12 + end.month - start.month


def add_months(day: date, months: int) -> date:
    """A day that the other month lacks spills into the next."""
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, 1) + (day.day - 1) * DAY


def months_around(day: date, months: int) -> Period:
    """Its calendar month, quarter or year, for 1, 3 or 12."""
    start = add_months(day.replace(day=1), -((day.month - 1) % months))
    return Period(start, add_months(start, months) - DAY)


def usual_periods() -> dict[str, Period]:
    """By their names. "Last quarter" is the last whole one."""
    today = timezone.localdate()

    def so_far(months: int) -> Period:
        return Period(months_around(today, months).since, today)

    def last(months: int) -> Period:
        return months_around(today, months).previous()

    return {
        _("Last 30 days"): Period(today - 29 * DAY, today),
        _("This month"): so_far(1),
        _("Last month"): last(1),
        _("This quarter"): so_far(3),
        _("Last quarter"): last(3),
        _("This year"): so_far(12),
        _("Last year"): last(12),
    }
