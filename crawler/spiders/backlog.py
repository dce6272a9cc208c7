"""What a source has still to fetch. It is in the database, so that any crawl can go on with it."""

from collections.abc import Collection, Sequence
from datetime import date, datetime, timedelta

from crawler.models import Pending, Source
from crawler.models.crawls import MAX_ATTEMPTS

_AT_ONCE = 500


def add_days(source: Source, first: date, last: date) -> None:
    source.pending.filter(url="", day__range=(first, last)).delete()
    days = (first + timedelta(n) for n in range((last - first).days + 1))
    Pending.objects.bulk_create(
        (Pending(source=source, day=day) for day in days), _AT_ONCE, ignore_conflicts=True
    )


def add_pages(source: Source, pages: Sequence[Pending]) -> None:
    """Those that are neither stored nor waiting already."""
    as_stored = login.masked_in if (login := source.credentials) else str
    for start in range(0, len(pages), _AT_ONCE):
        some = {as_stored(page.url): page for page in pages[start : start + _AT_ONCE]}
        stored = set(source.fetches.filter(url__in=some).values_list("url", flat=True))
        Pending.objects.bulk_create(
            (page for url, page in some.items() if url not in stored), ignore_conflicts=True
        )


def next_up(source: Source, began: datetime, in_hand: Collection[int]) -> Pending | None:
    """The newest comes first, so that today's news never waits for a backfill.

    What has failed since the crawl `began` is left to a later one.
    """
    waiting = source.pending.exclude(id__in=in_hand)
    fresh = waiting.filter(attempts=0)
    return (
        fresh.filter(day=None).order_by("id").first()
        or fresh.order_by("-day", "id").first()
        or waiting.filter(attempts__range=(1, MAX_ATTEMPTS - 1), due_at__lt=began)
        .order_by("due_at")
        .first()
    )


def remove(done: Collection[Pending]) -> None:
    Pending.objects.filter(id__in=[pending.id for pending in done]).delete()
