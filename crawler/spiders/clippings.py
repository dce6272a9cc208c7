"""The spider that walks a press-clipping archive."""

from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any
from urllib.parse import urlsplit

from asgiref.sync import sync_to_async
from pydantic import ValidationError
from scrapy import Request, Spider
from scrapy.http import Response, TextResponse
from scrapy.spidermiddlewares.httperror import HttpError
from twisted.python.failure import Failure

from crawler.models import Source
from crawler.records import Clipping
from crawler.scans import as_scan
from crawler.spiders.addresses import refused_hosts
from crawler.spiders.clipping_page import links, read_clipping
from ml.messages import Progress, gettext_noop
from ml.records import explain

BATCH_SIZE = 50
_GONE = (404, 410)


@dataclass
class Walk:
    """One crawl of one source: what to fetch, and how it went."""

    source: Source
    days: Sequence[date]
    store: Callable[[Sequence[Clipping]], int]
    """Takes a batch into the archive, and says how many articles were new."""
    lists_read: int = 0
    clippings_listed: int = 0
    clippings_read: int = 0
    added: int = 0
    problems: list[str] = field(default_factory=list)
    missing_lists: list[str] = field(default_factory=list)
    unfinished_days: set[date] = field(default_factory=set)


class ClippingSpider(Spider):
    name = "clippings"

    def __init__(self, walk: Walk, progress: Progress, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.walk = walk
        self.source = walk.source
        self.progress = progress
        self.batch: list[Clipping] = []

    async def start(self) -> AsyncIterator[Request]:
        for day in self.walk.days:
            yield self._request(self.source.list_address.format(date=day), self.parse_list, day=day)

    async def parse_list(self, response: Response, day: date) -> list[Request]:
        page = _html(response)
        self.walk.lists_read += 1
        urls = links(page, self.source.clipping_links)
        fetched = self.source.fetches.filter(url__in=urls).values_list("url", flat=True)
        known = {url async for url in fetched}
        new = [url for url in dict.fromkeys(urls) if url not in known]
        self.walk.clippings_listed += len(new)
        return [
            *(self._request(url, self.parse_clipping, day=day, url=url) for url in new),
            *(
                self._request(u, self.parse_list, day=day)
                for u in links(page, self.source.next_link)
            ),
        ]

    async def parse_clipping(self, response: Response, day: date, url: str) -> list[Request]:
        page = _html(response)
        clipping = read_clipping(page, self.source, url=url, listed_on=day)
        if scans := links(page, self.source.scan_selector):
            request = self._request(scans[0], self.parse_scan, day=day, clipping=clipping)
            # Clippings from one page share a scan, and each waits in memory until it comes.
            return [request.replace(dont_filter=True, priority=1)]
        await self._keep(clipping)
        return []

    async def parse_scan(self, response: Response, day: date, clipping: Clipping) -> None:
        try:
            clipping = clipping.model_copy(update={"scan": as_scan(response.body)})
        except ValueError as error:
            self.walk.problems.append(f"{response.url}: {error}")
        await self._keep(clipping)

    async def failed(self, failure: Failure) -> None:
        request: Request = failure.request  # type: ignore[attr-defined]
        gone = isinstance(failure.value, HttpError) and failure.value.response.status in _GONE
        problem = f"{request.url}: {_cause(failure, request.url)}"
        if gone and request.callback == self.parse_list:
            self.walk.missing_lists.append(problem)  # no paper came out that day
            return
        self.walk.problems.append(problem)
        if clipping := request.cb_kwargs.get("clipping"):
            await self._keep(clipping)  # the text is worth having without its scan
        elif not gone:
            self.walk.unfinished_days.add(request.cb_kwargs["day"])

    def callback_failed(self, failure: Failure, response: Response) -> None:
        """Scrapy would only log this, and the crawl would pass for a calm day."""
        self.walk.problems.append(f"{response.url}: {_cause(failure, response.url)}")
        self.walk.unfinished_days.add(response.cb_kwargs["day"])

    def flush(self) -> None:
        batch, self.batch = self.batch, []
        self._store(batch)

    async def _keep(self, clipping: Clipping) -> None:
        self.batch.append(clipping)
        self.walk.clippings_read += 1
        self.progress(
            gettext_noop("Reading clippings"), self.walk.clippings_read, self.walk.clippings_listed
        )
        if len(self.batch) >= BATCH_SIZE:
            batch, self.batch = self.batch, []
            await sync_to_async(self._store)(batch)

    def _store(self, batch: Sequence[Clipping]) -> None:
        try:
            self.walk.added += self.walk.store(batch)
        except Exception:
            self.walk.unfinished_days.update(self.walk.days)
            raise

    def _request(self, address: str, callback: Callable[..., Any], **kwargs: object) -> Request:
        return Request(address, callback, errback=self.failed, cb_kwargs=kwargs)


def _html(response: Response) -> TextResponse:
    if not isinstance(response, TextResponse):
        raise ValueError("this is not a web page")
    return response


def _cause(failure: Failure, url: str) -> str:
    error = failure.value
    if isinstance(error, HttpError):
        return f"the server answered {error.response.status}"
    if isinstance(error, ValidationError):
        return explain(error)
    for host in refused_hosts:
        if host == urlsplit(url).hostname or host in str(error):
            return f"{host} is a private address; to allow it, add it to MERCEK_CRAWL_HOSTS"
    return " ".join(str(error).split())[:200] or type(error).__name__
