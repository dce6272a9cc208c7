"""What the spiders share. They await one page at a time, so each reads from top to bottom."""

import logging
import traceback
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Awaitable, Callable
from datetime import datetime
from typing import Any, TypeAlias
from urllib.parse import parse_qsl, urlsplit

from asgiref.sync import sync_to_async
from django.conf import settings
from django.utils import timezone
from scrapy import Request, Spider
from scrapy.http import Response, TextResponse

from crawler.models import Crawl, Pending
from crawler.records import Incoming
from crawler.spiders.failures import HaltError, NoAnswerError, check_status, in_words
from crawler.spiders.manners import AskedToWaitError
from crawler.spiders.walk import Walk
from ml.messages import UserError

Work: TypeAlias = Callable[["SourceSpider"], Awaitable[object]]

SILENCES = 5
"""A server that fails so many new requests in a row is left alone until the next crawl."""
_ODD_PAGES = 2
"""So many pages without text may be photographs. More, and nothing else, is a fault."""

logger = logging.getLogger(__name__)


class SourceSpider(Spider, ABC):
    def __init__(self, walk: Walk, work: Work, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.walk = walk
        self.source = walk.source
        self.journal = walk.journal
        self._work = work
        self._silences = 0

    @abstractmethod
    async def plan(self) -> None:
        """Add to the backlog what is new, or what the backfill asks for."""

    @abstractmethod
    async def sample(self) -> list[Pending]:
        """The newest pages that the source lists. Nothing is stored."""

    @abstractmethod
    async def read(self, page: Pending) -> Incoming:
        """The page's article, or a `UserError`."""

    async def start(self) -> AsyncIterator[Request]:
        try:
            if (until := self.source.paused_until) and until > timezone.now():
                raise _paused(until)
            await self._work(self)
        except HaltError as halt:
            with_cause = halt.fault in (Crawl.Fault.UNREACHABLE, Crawl.Fault.RUBBISH)
            self.journal.fail(halt.fault, halt.error, with_cause=with_cause)
        except Exception as error:  # Scrapy would only log it, and the crawl pass for a calm day
            self.journal.fail(Crawl.Fault.UNREACHABLE, _unforeseen(error))
        return
        yield

    async def collect(self) -> None:
        """Plan, and then work through the backlog."""
        try:
            await self.plan()
            while pending := await sync_to_async(self.walk.next_up)():
                await self.do(pending)
        finally:
            await sync_to_async(self.walk.flush)()
        await self.conclude()

    async def do(self, pending: Pending) -> None:
        try:
            self.walk.keep(pending, await self.read(pending))
        except HaltError as halt:
            if halt.fault == Crawl.Fault.PAUSED:  # it may be this page alone that always asks
                await sync_to_async(pending.postpone)()
            raise
        except Exception as raised:  # one odd page must not end every crawl at the same place
            error = raised if isinstance(raised, UserError) else _unforeseen(raised)
            await sync_to_async(self.walk.fail)(pending, error)
            self.count_silence(pending, error)
        else:
            self.count_silence(pending, None)

    async def conclude(self) -> None:
        """A source that can't be read must not look like a calm news day."""
        crawl = self.journal.crawl
        if crawl.read or not crawl.failed:
            return
        if crawl.failed > _ODD_PAGES or not await self.source.fetches.aexists():
            raise HaltError(
                Crawl.Fault.RUBBISH, UserError("None of its new pages gave an article.")
            )

    def count_silence(self, pending: Pending, error: UserError | None) -> None:
        is_silent = isinstance(error, NoAnswerError) and not pending.attempts
        self._silences = self._silences + 1 if is_silent else 0
        if self._silences >= SILENCES:
            raise HaltError(
                Crawl.Fault.UNREACHABLE,
                UserError("The server stopped answering. The next crawl goes on from here."),
            )

    async def fetch(self, request: Request) -> Response:
        """A good answer, or a `UserError` that says why there is none."""
        try:
            response = await self.crawler.engine.download_async(request)
        except AskedToWaitError as asked:
            await sync_to_async(self.walk.pause)(asked.until)
            raise _paused(asked.until) from None
        except UserError:
            raise
        except Exception as error:
            raise in_words(error, request.url) from None
        check_status(response)
        return response


def as_html(response: Response) -> TextResponse:
    if not isinstance(response, TextResponse) or response.selector.type not in ("html", "xml"):
        raise UserError("This is not a web page.")
    return response


def was_sent_away(response: Response) -> bool:
    """Whether a redirect led to another page, and not only to https or a fuller address."""
    asked, got = map(
        urlsplit, (response.meta.get("redirect_urls", [response.url])[0], response.url)
    )
    keeps_query = set(parse_qsl(asked.query)) <= set(parse_qsl(got.query))
    return asked.path.rstrip("/") != got.path.rstrip("/") or not keeps_query


def _paused(until: datetime) -> HaltError:
    error = UserError(
        "The server asked not to be crawled before %(time)s.",
        time=f"{timezone.localtime(until):%Y-%m-%d %H:%M}",
    )
    return HaltError(Crawl.Fault.PAUSED, error)


def _unforeseen(error: Exception) -> UserError:
    # Without the error's own words, which may quote a page or a form.
    trace = "".join(traceback.format_tb(error.__traceback__))
    logger.error("A crawl met an unexpected %s\n%s", type(error).__name__, trace)
    return UserError(
        "It stopped on an unexpected error (%(cause)s). The details are in %(log)s.",
        cause=type(error).__name__,
        log=settings.MERCEK_LOG.name,
    )
