"""A report's life: drafted, published, and from then on only read or copied."""

from collections.abc import Container
from datetime import date

from django.conf import settings
from django.utils import timezone

from ml.messages import UserError
from monitor.dashboards.counts import Counts
from monitor.dashboards.periods import Period, months_around
from monitor.dashboards.selection import Selection
from monitor.dashboards.sieve import Sieve
from monitor.reports.composing import compose, confirmed_in
from monitor.reports.document import Document
from monitor.reports.examples import MOST_EXAMPLES
from monitor.reports.models import Report

LANGUAGES = dict(settings.LANGUAGES)


def usual_period() -> Period:
    """The last full quarter, or else the latest that has any article."""
    last, counts = months_around(timezone.localdate(), 3).previous(), Counts(Selection())
    if counts.narrowed(since=last.since, until=last.until).total.collected:
        return last
    latest = counts.series("day", 1).rows
    return months_around(date.fromisoformat(latest[0].key), 3) if latest else last


def edition(report: Report, language: str) -> Document:
    if report.published_at:
        return Document.model_validate(report.editions[language])
    return compose(report, Sieve(), language)


def check_draft(report: Report) -> None:
    if report.published_at:
        raise UserError("This report is published, so it can't change. Start a new draft from it.")


def check_examples(report: Report, confirmed: Container[int]) -> None:
    if len(report.examples) > MOST_EXAMPLES:
        raise UserError("A report can hold %(n)s examples. Take some out.", n=MOST_EXAMPLES)
    if stray := [pk for pk in report.examples if pk not in confirmed]:
        raise UserError(
            "Article %(id)s is not among this report's confirmed articles. Choose another example.",
            id=stray[0],
        )


def publish(report: Report, by: int | None) -> None:
    """Freeze both languages from one moment of the archive. It is counted outside any lock."""
    check_draft(report)
    sieve = Sieve()
    confirmed = confirmed_in(report, sieve)
    report.published_at = timezone.now()
    editions = {code: compose(report, sieve, code).model_dump(mode="json") for code in LANGUAGES}
    unchanged = Report.objects.filter(id=report.id, published_at=None, saved_at=report.saved_at)
    frozen = unchanged.update(
        published_at=report.published_at, published_by=by, confirmed=confirmed, editions=editions
    )
    if not frozen:
        raise UserError("Someone changed this report just now. Look at it again.")
    report.refresh_from_db()


def new_draft(report: Report) -> Report:
    """With the same period, words and examples."""
    draft = Report.objects.get(id=report.id)
    draft.pk = draft.published_at = draft.published_by = None
    draft.confirmed, draft.editions = [], {}
    draft.save()
    return draft
