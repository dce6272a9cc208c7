"""Whether each source still brings the press. A broken one must not pass for a calm news day."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cached_property
from statistics import median
from typing import NamedTuple

from django.db.models import Q, Sum
from django.db.models.functions import TruncDate
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from crawler.models import Crawl, OcrStatus, Source

FROZEN_DAYS = 14
"""Columnists write weekly, so a feed gets longer than a whole site does."""

_HISTORY_DAYS = 28
_SAMPLE = 20
_TOO_FEW_TO_TELL = 5
_WORKER_GRACE = timedelta(hours=6)
_EXPECTED = ("outlet", "date", "title", "scan")
"""What nearly every clipping has, unlike an author."""


class Trouble(NamedTuple):
    source: Source
    message: str
    """A sentence or two, in the reader's language."""


class Sign(NamedTuple):
    label: str
    message: str


def troubled() -> list[Trouble]:
    """The sources on schedule that need someone's attention, each with its worst sign."""
    return [
        Trouble(source, sign.message)
        for source in Source.objects.filter(enabled=True)
        if (sign := next(Health(source).find_signs(), None))
    ]


@dataclass
class Health:
    source: Source

    @cached_property
    def signs(self) -> list[Sign]:
        return list(self.find_signs())

    def find_signs(self) -> Iterator[Sign]:
        """The worst comes first."""
        if self.last and self.last.fault:
            yield Sign(self.last.get_fault_display(), self.last.why_failed)
        else:
            yield from self._rubbish()
            yield from self._lost_selectors()
            yield from self._broken_feeds()
            yield from self._missing_days()
        if self.source.enabled:
            yield from self._stopped() or self._quiet() or self._thin()

    @cached_property
    def last(self) -> Crawl | None:
        return self.source.crawls.exclude(finished_at=None).first()

    @cached_property
    def last_news_at(self) -> datetime | None:
        fruitful = self.source.crawls.filter(added__gt=0)
        return fruitful.values_list("started_at", flat=True).first()

    @cached_property
    def days(self) -> dict[date, int]:
        """The new articles of each of the last four weeks' days, the oldest first."""
        now = timezone.now()
        recent = self.source.crawls.filter(started_at__gte=now - timedelta(_HISTORY_DAYS))
        added = dict(recent.values_list(TruncDate("started_at")).annotate(Sum("added")).order_by())
        days = (timezone.localdate(now) - timedelta(n) for n in reversed(range(_HISTORY_DAYS)))
        return {day: added.get(day, 0) for day in days}

    @property
    def added_today(self) -> int:
        return list(self.days.values())[-1]

    @property
    def added_this_week(self) -> int:
        return sum(list(self.days.values())[-7:])

    def _rubbish(self) -> Iterator[Sign]:
        label = str(Crawl.Fault.RUBBISH.label)
        read = failed = 0
        tries = self.source.crawls.filter(Q(read__gt=0) | Q(failed__gt=0))
        for more_read, more_failed in tries.values_list("read", "failed")[:_SAMPLE]:
            if read + failed < _SAMPLE // 2:
                read, failed = read + more_read, failed + more_failed
        unread = self.source.files.exclude(failure=[])
        if failed > max(read, 2):
            words = _("Of the last %(tried)s pages or files, %(failed)s gave no article.")
            yield Sign(label, words % {"tried": read + failed, "failed": failed})
        # A vendor may drop one file a day, and the looks after it find nothing new to fail on.
        elif (latest := tries.first()) and latest.fault == Crawl.Fault.RUBBISH and unread.exists():
            yield Sign(label, latest.why_failed)

        newest = self.source.articles.order_by("-id")
        articles = list(newest.values_list("quarantined", "ocr_status", "cluster")[:_SAMPLE])
        garbled = sum(held or status == OcrStatus.FOREIGN for held, status, _story in articles)
        stories = len({story for *_state, story in articles})
        counts = {"n": len(articles), "garbled": garbled}
        if len(articles) < _TOO_FEW_TO_TELL:
            return
        if garbled > len(articles) / 2:
            words = _("Of its last %(n)s articles, %(garbled)s are unreadable or not Turkish.")
            yield Sign(label, words % counts)
        # In an archive, that would be one agency story in many papers.
        elif self.source.kind == Source.Kind.SITE and stories <= len(articles) / 3:
            words = _("Its last %(n)s articles repeat the same text, as behind a paywall.")
            yield Sign(label, words % counts)

    def _lost_selectors(self) -> Iterator[Sign]:
        latest = self.source.articles.order_by("-id").values(*_EXPECTED)[:_SAMPLE]
        for name in _EXPECTED:
            selector = getattr(self.source, f"{name}_selector")
            if selector and len(latest) == _SAMPLE and not any(found[name] for found in latest):
                words = _(
                    "In its last %(n)s clippings, %(selector)s has found nothing. "
                    "Check that selector."
                )
                yield Sign(_("A selector fails"), words % {"n": _SAMPLE, "selector": selector})

    def _broken_feeds(self) -> Iterator[Sign]:
        long_ago = timezone.localdate() - timedelta(max(FROZEN_DAYS, self.source.quiet_days))
        for feed in self.source.feeds.filter(address__in=self.source.feed_addresses):
            if feed.failure:
                yield Sign(_("A feed fails"), f"{feed}: {feed.why_failed}")
            elif feed.newest and feed.newest < long_ago:
                words = _("%(feed)s has had nothing new since %(day)s. It may have moved.")
                day = date_format(feed.newest, "j F Y")
                yield Sign(_("A feed is frozen"), words % {"feed": feed, "day": day})

    def _missing_days(self) -> Iterator[Sign]:
        if days := self.source.pending.filter(url="", attempts__gte=3).count():
            words = _("Days whose lists could not be read in three tries: %(days)s.")
            yield Sign(_("Days are missing"), words % {"days": days})

    def _stopped(self) -> list[Sign]:
        since = (self.last and self.last.finished_at) or self.source.saved_at
        expected = max(since, self.source.saved_at, self.source.paused_until or since)
        if timezone.now() - expected < timedelta(minutes=2 * self.source.interval) + _WORKER_GRACE:
            return []
        words = _("No crawl has finished since %(time)s. Check the Jobs page and the server.")
        return [Sign(_("Not crawled"), words % {"time": _moment(since)})]

    def _quiet(self) -> list[Sign]:
        since = self.last_news_at or self.source.crawls.values_list("started_at", flat=True).last()
        if since is None or timezone.now() - since < timedelta(self.source.quiet_days):
            return []
        words = _("It has brought no new article since %(time)s.")
        return [Sign(_("Gone quiet"), words % {"time": _moment(since)})]

    def _thin(self) -> list[Sign]:
        """The median is not moved by a backfill, and three whole days outlast a weekend."""
        *before, first, second, third, today = self.days.values()
        usual, best = round(median(before)), max(first, second, third, today)
        if usual < 2 * _TOO_FEW_TO_TELL or best >= usual / 5:
            return []
        words = _("For three days it has brought %(best)s articles a day at most, not %(usual)s.")
        return [Sign(_("Gone quiet"), words % {"best": best, "usual": usual})]


def _moment(moment: datetime) -> str:
    return date_format(timezone.localtime(moment), "j F Y, H:i")
