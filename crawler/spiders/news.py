"""The spider that follows a news site's feeds and sitemaps."""

from collections.abc import AsyncIterator
from datetime import date, timedelta
from itertools import chain, zip_longest
from urllib.parse import urlsplit

from asgiref.sync import sync_to_async
from django.utils import timezone
from scrapy import Request
from scrapy.http import Response

from crawler.models import Crawl, Feed, Pending
from crawler.problems import Problem
from crawler.readers.web import extract
from crawler.records import Incoming
from crawler.spiders import backlog
from crawler.spiders.base import SourceSpider, as_html, was_sent_away
from crawler.spiders.failures import HaltError
from crawler.spiders.feeds import Entry, Listing, days_named_by, read_listing
from crawler.spiders.walk import Period
from ml.messages import UserError, gettext_noop

RECENT_DAYS = 2
"""A sitemap may hold a site's whole past. News sitemaps, by their rules, go this far back."""
NEWS_SITEMAP_SIZE = 1000
"""The most that a news sitemap may hold. In a longer one, a page without a date is not news."""
SITEMAPS_A_CRAWL, SITEMAPS_A_BACKFILL = 10, 2000

_NESTED_INDEXES = 3


class NewsSpider(SourceSpider):
    name = "news"

    async def plan(self) -> None:
        if not (self.walk.backfill or self.walk.wants_news):
            return
        now, addresses = timezone.now(), self.source.feed_addresses
        await self.source.feeds.exclude(address__in=addresses).adelete()
        failures = listed = 0
        for done, address in enumerate(addresses):
            self.walk.progress(gettext_noop("Reading feeds"), done, len(addresses))
            feed, _ = await Feed.objects.aget_or_create(source=self.source, address=address)
            async for pages in self._list(feed):
                listed += len(pages)
                await sync_to_async(backlog.add_pages)(self.source, pages)
            failures += bool(feed.failure)
            if not self.walk.backfill:
                feed.listed_at = feed.listed_at if feed.failure else now
                await feed.asave()
        if failures == len(addresses):
            raise _no_feed()
        if self.walk.backfill and not listed:
            error = UserError("Its feeds list nothing for those days. Add its sitemap index.")
            self.journal.report(error, "")
        if not self.walk.backfill:
            await sync_to_async(self.walk.note)(listed_at=now)

    async def sample(self) -> list[Pending]:
        """By turns from each feed."""
        feeds = [Feed(address=address) for address in self.source.feed_addresses]
        lists = [[page async for pages in self._list(feed) for page in pages] for feed in feeds]
        if all(feed.failure for feed in feeds):
            raise _no_feed()
        return list({page.url: page for page in chain(*zip_longest(*lists)) if page}.values())

    async def read(self, page: Pending) -> Incoming:
        response = as_html(await self.fetch(Request(page.url)))
        if was_sent_away(response) and urlsplit(response.url)[2:4] in (("", ""), ("/", "")):
            raise UserError("It redirects to the front page.")
        article = extract(response.body, response.url)
        known = {
            "url": page.url,
            "outlet": self.source.name or article.outlet,
            "title": article.title or page.title,
            "author": article.author or page.author,
            "date": article.date or page.day,
            "type": "column" if page.is_column else article.type,
        }
        return article.model_copy(update=known)

    def _period(self, feed: Feed) -> Period:
        since = timezone.localdate(feed.listed_at)
        return self.walk.backfill or Period(since - timedelta(RECENT_DAYS), date.max)

    async def _list(self, feed: Feed) -> AsyncIterator[list[Pending]]:
        """The pages that are wanted of a feed. How it answered is noted on it, but not saved."""
        unless = {"If-None-Match": feed.etag, "If-Modified-Since": feed.last_modified}
        headers = {} if self.walk.backfill else {name: v for name, v in unless.items() if v}
        try:
            response = await self.fetch(Request(feed.address, headers=headers))
            if response.status == 304:
                feed.failure = []
                return
            feed.etag = feed.last_modified = ""
            listing = _listing(response)
            if not listing.entries:
                raise UserError("The feed is empty.")
        except UserError as error:
            self.journal.report(error, feed.address)
            feed.failure = Problem.of(error)
            return
        feed.failure, feed.entries = [], len(listing.entries)
        feed.newest = max((entry.day for entry in listing.entries if entry.day), default=None)
        if listing.kind != "index":  # an index stays the same while its sitemaps grow
            feed.etag, feed.last_modified = (
                _header(response, n) for n in ("ETag", "Last-Modified")
            )
        is_column = feed.address in self.source.column_feeds.split()
        async for entries in self._wanted(listing, feed):
            yield [
                Pending(source=self.source, is_column=is_column, **entry._asdict())
                for entry in entries
            ]

    async def _wanted(
        self, listing: Listing, feed: Feed, depth: int = 0
    ) -> AsyncIterator[list[Entry]]:
        period = self._period(feed)
        if listing.kind != "index":
            yield [entry for entry in listing.entries if self._is_wanted(entry, listing, period)]
            return
        for url in self._sitemaps_in(listing, period) if depth < _NESTED_INDEXES else ():
            try:
                inner = _listing(await self.fetch(Request(url)))
            except UserError as error:
                self.journal.report(error, url)
                feed.failure = Problem.of(error)
                continue
            days = (feed.newest, *(entry.day for entry in inner.entries))
            feed.newest = max(filter(None, days), default=None)
            async for entries in self._wanted(inner, feed, depth + 1):
                yield entries

    def _is_wanted(self, entry: Entry, listing: Listing, period: Period) -> bool:
        is_short = listing.kind == "feed" or len(listing.entries) <= NEWS_SITEMAP_SIZE
        if not self.walk.backfill and (listing.kind == "feed" or (is_short and not entry.day)):
            return True
        days = (entry.day, entry.day) if entry.day else days_named_by(entry.url)
        return days is not None and period.overlaps(Period(*days))

    def _sitemaps_in(self, index: Listing, period: Period) -> list[str]:
        """Those that may hold pages of the period, the latest first."""
        # Some indexes begin with the newest, some end with it, and many date them all alike.
        entries = chain(*zip(index.entries, reversed(index.entries), strict=True))
        named, others = {}, {}
        for entry in entries:
            if days := days_named_by(entry.url):
                if period.overlaps(Period(*days)):
                    named[entry.url] = days[1]
            elif (entry.day or date.max) >= period.first:
                others[entry.url] = entry.day or date.min
        guesses = None if self.walk.backfill else SITEMAPS_A_CRAWL
        return [*_latest_first(named), *_latest_first(others)[:guesses]][:SITEMAPS_A_BACKFILL]


def _latest_first(days: dict[str, date]) -> list[str]:
    return sorted(days, key=days.__getitem__, reverse=True)


def _listing(response: Response) -> Listing:
    return read_listing(response.body, response.url)


def _header(response: Response, name: str) -> str:
    return (response.headers.get(name) or b"").decode("latin-1").replace("\0", "")


def _no_feed() -> HaltError:
    return HaltError(Crawl.Fault.UNREACHABLE, UserError("None of its feeds could be read."))
