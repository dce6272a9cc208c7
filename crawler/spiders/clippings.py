"""The spider that walks a press-clipping archive."""

from collections.abc import AsyncIterator, Callable, Sequence
from datetime import date
from typing import Any, TypeAlias
from urllib.parse import urlsplit

from asgiref.sync import sync_to_async
from pydantic import ValidationError
from scrapy import Request, Spider
from scrapy.http import Response, TextResponse
from scrapy.spidermiddlewares.httperror import HttpError
from twisted.python.failure import Failure

from crawler.records import Clipping
from crawler.scans import as_scan
from crawler.spiders.addresses import refused_hosts
from crawler.spiders.clipping_page import links, read_clipping
from crawler.spiders.walk import Walk
from ml.messages import Progress, gettext_noop
from ml.records import explain

Store: TypeAlias = Callable[[Sequence[Clipping]], int]
"""Takes a batch into the archive, and says how many articles were new."""

BATCH_SIZE = 50
_GONE = (404, 410)


class ClippingSpider(Spider):
    name = "clippings"

    def __init__(self, walk: Walk, store: Store, progress: Progress, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.walk = walk
        self.source = walk.source
        self.store = store
        self.progress = progress
        self.batch: list[Clipping] = []
        self.requested: set[str] = set()

    async def start(self) -> AsyncIterator[Request]:
        for day in self.walk.days:
            for url in self._unrequested([self.source.list_address.format(date=day)]):
                yield self._request(url, self.parse_list, day=day)

    async def parse_list(self, response: Response, day: date) -> list[Request]:
        page = _html(response)
        urls = links(page, self.source.clipping_links)
        if not urls and _was_sent_away(page):
            raise ValueError("a list redirects here, and this page lists no clipping")
        fetched = self.source.fetches.filter(url__in=urls).values_list("url", flat=True)
        known = {url async for url in fetched}
        new = self._unrequested([url for url in urls if url not in known])
        self.walk.lists_read += 1
        self.walk.clippings_listed += len(new)
        if urls:
            self.walk.days_with_links.add(day)
        if known:
            self.walk.days_with_articles.add(day)
        further = self._unrequested(links(page, self.source.next_link))
        return [
            *(self._request(url, self.parse_clipping, day=day, url=url) for url in new),
            *(self._request(url, self.parse_list, day=day) for url in further),
        ]

    async def parse_clipping(self, response: Response, day: date, url: str) -> list[Request]:
        def report(problem: str) -> None:
            self.walk.problems.append(f"{url}: {problem}")

        try:
            page = _html(response)
            clipping = read_clipping(page, self.source, url=url, listed_on=day, report=report)
        except ValueError as error:
            if _was_sent_away(response):
                raise
            report(_cause(error, url))
            self.walk.days_with_odd_pages.add(day)
            return []
        if scans := links(page, self.source.scan_selector):
            # Each clipping waits in memory until its scan comes.
            request = self._request(scans[0], self.parse_scan, day=day, clipping=clipping)
            return [request.replace(priority=1)]
        await self._keep(clipping, day)
        return []

    async def parse_scan(self, response: Response, day: date, clipping: Clipping) -> None:
        try:
            clipping = clipping.model_copy(update={"scan": as_scan(response.body)})
        except ValueError as error:
            self.walk.problems.append(f"{response.url}: {error}")
        await self._keep(clipping, day)

    async def failed(self, failure: Failure) -> None:
        request: Request = failure.request  # type: ignore[attr-defined]
        day = request.cb_kwargs["day"]
        gone = isinstance(failure.value, HttpError) and failure.value.response.status in _GONE
        problem = f"{request.url}: {_cause(failure.value, request.url)}"
        if gone and request.callback == self.parse_list:
            self.walk.missing_lists.append(problem)  # no paper came out that day
            return
        self.walk.problems.append(problem)
        if clipping := request.cb_kwargs.get("clipping"):
            await self._keep(clipping, day)  # the text is worth having without its scan
        else:
            (self.walk.days_with_odd_pages if gone else self.walk.interrupted_days).add(day)

    def callback_failed(self, failure: Failure, response: Response) -> None:
        """Scrapy would only log this, and the crawl would pass for a calm day."""
        self.walk.problems.append(f"{response.url}: {_cause(failure.value, response.url)}")
        self.walk.interrupted_days.add(response.cb_kwargs["day"])

    def flush(self) -> None:
        self._store(self.batch)

    async def _keep(self, clipping: Clipping, day: date) -> None:
        walk = self.walk
        self.batch.append(clipping)
        walk.clippings_read += 1
        walk.days_with_articles.add(day)
        self.progress(gettext_noop("Reading clippings"), walk.clippings_read, walk.clippings_listed)
        if len(self.batch) >= BATCH_SIZE:
            batch, self.batch = self.batch, []
            await sync_to_async(self._store)(batch)

    def _store(self, batch: Sequence[Clipping]) -> None:
        try:
            self.walk.added += self.store(batch)
        except Exception:
            self.walk.interrupted_days.update(self.walk.days)
            raise

    def _unrequested(self, urls: list[str]) -> list[str]:
        new = [url for url in dict.fromkeys(urls) if url not in self.requested]
        self.requested.update(new)
        return new

    def _request(self, address: str, callback: Callable[..., Any], **kwargs: object) -> Request:
        # Scrapy's own filter would drop, unreported, all but one redirect to a maintenance page.
        return Request(address, callback, errback=self.failed, cb_kwargs=kwargs, dont_filter=True)


def _html(response: Response) -> TextResponse:
    if not isinstance(response, TextResponse):
        raise ValueError("this is not a web page")
    return response


def _was_sent_away(response: Response) -> bool:
    """Whether a redirect led to another page, and not only to https or a closing slash."""
    asked, got = map(
        urlsplit, (response.meta.get("redirect_urls", [response.url])[0], response.url)
    )
    return (asked.path.rstrip("/"), asked.query) != (got.path.rstrip("/"), got.query)


def _cause(error: BaseException | None, url: str) -> str:
    if isinstance(error, HttpError):
        return f"the server answered {error.response.status}"
    if isinstance(error, ValidationError):
        return explain(error)
    for host in refused_hosts:
        if host == urlsplit(url).hostname or host in str(error):
            return f"{host} is a private address; to allow it, add it to MERCEK_CRAWL_HOSTS"
    return " ".join(str(error).split())[:200] or type(error).__name__
