"""One crawl of one source: what it is asked for, what it has in hand, and how it went."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import NamedTuple, TypeAlias

from django.utils import timezone

from crawler.journal import Journal
from crawler.models import Pending, Source
from crawler.records import Clipping, Incoming
from crawler.spiders import backlog, late_text
from crawler.spiders.walls import Walls
from ml.messages import Progress, UserError, gettext_noop, no_progress

Store: TypeAlias = Callable[[Sequence[Clipping]], int]
"""Takes a batch into the archive, and says how many articles were new."""

LATE_DAYS = 7
"""Local papers reach a clipping vendor by post, so this many days are listed again."""

BATCH_SIZE = 50
BATCH_SECONDS = 30


class Period(NamedTuple):
    first: date
    last: date

    def overlaps(self, other: "Period") -> bool:
        return self.first <= other.last and other.first <= self.last


@dataclass
class Walk:
    source: Source
    store: Store
    progress: Progress = no_progress
    backfill: Period | None = None
    seconds: float = float("inf")
    """After so long it stops, and `has_more` says whether work is left."""
    resumes: bool = False
    """It goes on from a crawl that ran out of time."""

    has_more: bool = field(default=False, init=False)
    _batch: list[tuple[Pending, Incoming]] = field(default_factory=list, init=False)

    def __post_init__(self) -> None:
        self.journal = Journal(self.source)
        self._walls = Walls(self.source)
        self._began = self._stored_at = time.monotonic()

    @property
    def wants_news(self) -> bool:
        if self.backfill:
            return False
        if not self.resumes:
            return True
        due = timezone.now() - timedelta(minutes=self.source.interval)
        return self.source.enabled and (self.source.listed_at or due) <= due

    def note(self, **state: object) -> None:
        """Unless an admin has changed the source meanwhile, and so wants it read afresh."""
        Source.objects.filter(id=self.source.id, saved_at=self.source.saved_at).update(**state)

    def pause(self, until: datetime) -> None:
        Source.objects.filter(id=self.source.id).update(paused_until=until)

    def next_up(self) -> Pending | None:
        crawl = self.journal.crawl
        if len(self._batch) >= BATCH_SIZE or time.monotonic() - self._stored_at > BATCH_SECONDS:
            self.flush()
        in_hand = [pending.id for pending, _record in self._batch]
        pending = backlog.next_up(self.source, crawl.started_at, in_hand)
        if pending and time.monotonic() - self._began > self.seconds:
            self.has_more = True
            return None
        self.progress(gettext_noop("Reading articles"), crawl.read + len(self._batch), 0)
        return pending

    def keep(self, page: Pending, record: Incoming) -> None:
        self._batch.append((page, record))
        self._walls.note(page, record)

    def fail(self, page: Pending, error: UserError) -> None:
        self.journal.report(error, page.url)
        self.journal.crawl.failed += not page.attempts
        page.postpone()

    def flush(self) -> None:
        batch, self._batch = self._batch, []
        good = {}
        for page, record in batch:
            if not self._walls.hide(page, record):
                good[page] = Clipping.model_construct(**dict(record), source_id=self.source.id)
            else:
                self.fail(page, UserError("It has the same text as other pages, as a paywall has."))
        if news := [
            clipping for page, clipping in good.items() if late_text.is_news(page, clipping)
        ]:
            self.journal.crawl.added += self.store(news)
            self.journal.crawl.read += len(news)
        awaited = {page for page, clipping in good.items() if late_text.is_awaited(page, clipping)}
        for page in awaited:
            page.postpone()
        backlog.remove(good.keys() - awaited)
        self.journal.crawl.save()
        self._stored_at = time.monotonic()
