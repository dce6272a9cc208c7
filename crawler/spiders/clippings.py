"""The spider that walks a press-clipping archive."""

from collections.abc import AsyncIterator, Callable
from datetime import date, timedelta
from functools import partial
from typing import Any

from asgiref.sync import sync_to_async
from django.utils import timezone
from scrapy import Request
from scrapy.http import HtmlResponse, Response

from crawler.models import Crawl, Pending
from crawler.records import Incoming
from crawler.scans import as_scan
from crawler.spiders import backlog
from crawler.spiders.base import SILENCES, SourceSpider, as_html, was_sent_away
from crawler.spiders.clipping_page import links, read_clipping
from crawler.spiders.failures import DeniedError, GoneError, HaltError, NoAnswerError
from crawler.spiders.login import filled_in, login_form, names_login
from crawler.spiders.walk import LATE_DAYS
from crawler.web_addresses import lasting, list_address
from ml.messages import UserError

MAX_LIST_PAGES = 1000
_PREVIEWED_LISTS = 40
_VAIN_LOGINS = 2


class ClippingSpider(SourceSpider):
    name = "clippings"

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._logins = 0
        self._was_let_in = False
        self._heeds_login_links = True
        self._is_secret: Callable[[str], bool] = lambda _value: False
        self._ends_empty = False
        self._lists_read = 0
        self._proven = ""
        self._missing: list[tuple[UserError, str]] = []
        self._empty_days: list[Pending] = []
        """Those whose last list was empty. So are a redesigned archive's, and some of one that has
        forgotten us, so they wait for a later list that has clippings."""

    async def plan(self) -> None:
        today, source = timezone.localdate(), self.source
        if period := self.walk.backfill:
            await sync_to_async(backlog.add_days)(source, period.first, min(period.last, today))
        elif self.walk.wants_news:
            first = source.first_day or today
            if source.listed_at:
                last = timezone.localdate(source.listed_at)
                first = max(first, last - timedelta(1 if last == today else LATE_DAYS))
            await sync_to_async(backlog.add_days)(source, first, today)
            await sync_to_async(self.walk.note)(listed_at=timezone.now())

    async def sample(self) -> list[Pending]:
        days = (timezone.localdate() - timedelta(n) for n in range(LATE_DAYS + 1))
        words = self.source.search_words[: _PREVIEWED_LISTS // LATE_DAYS]
        for day in (*days, self.source.first_day or timezone.localdate()):
            for address in self._lists_of(day, words):
                try:
                    async for pages in self._list(address, day):
                        return pages
                except UserError as error:
                    self.journal.report(error, address)
                    self.count_silence(Pending(), error)
        raise self._nothing_listed()

    async def do(self, pending: Pending) -> None:
        if pending.url:
            return await super().do(pending)
        assert pending.day
        has_clippings, is_whole, silences = False, True, 0
        failure: UserError | None = None
        for address in self._lists_of(pending.day, self.source.search_words):
            try:
                async for pages in self._list(address, pending.day):
                    has_clippings = True
                    await sync_to_async(backlog.add_pages)(self.source, pages)
                failure = None
            except UserError as error:
                is_whole, failure = False, error
                self.journal.report(error, address)
            silences = silences + 1 if isinstance(failure, NoAnswerError) else 0
            if silences >= SILENCES:
                break
        if has_clippings:
            await self._believe_empty_days()
        if is_whole and not self._ends_empty:
            await sync_to_async(backlog.remove)([pending])
        else:
            await sync_to_async(pending.postpone)()
            self._empty_days += [pending] if is_whole else []
        # Once for the day, or one whose searches all fail would end every crawl at that day.
        return self.count_silence(pending, failure)

    async def conclude(self) -> None:
        if self._proven:
            await sync_to_async(self.walk.note)(proven_list=self._proven)
        if self._empty_days and await self._still_lists(self._proven or self.source.proven_list):
            await self._believe_empty_days()
        crawl = self.journal.crawl
        had_to_list = self.walk.wants_news or self.walk.backfill
        is_in_vain = had_to_list and crawl.errors and not (crawl.read or self._proven)
        if self._empty_days or is_in_vain:
            raise self._nothing_listed()
        await super().conclude()

    async def read(self, page: Pending) -> Incoming:
        html = as_html(await self._open(page.url, self.source.text_selector))
        report = partial(self.journal.report, place=page.url)
        clipping = read_clipping(html, self.source, url=page.url, listed_on=page.day, report=report)
        if login := self.source.credentials:
            masked = {name: login.masked_in(v) for name, v in clipping if type(v) is str}
            clipping = clipping.model_copy(update=masked)
        for address in links(html, self.source.scan_selector)[:1]:
            try:
                clipping = clipping.model_copy(update={"scan": await self._scan(address)})
            except UserError as error:
                if isinstance(error, NoAnswerError) and page.attempts < 2:
                    raise
                self.journal.report(error, address)  # the text is worth having without its scan
        return clipping

    def _lists_of(self, day: date, words: list[str]) -> list[str]:
        addresses = (list_address(self.source.list_address, day, word) for word in words or [""])
        return list(dict.fromkeys(addresses))

    async def _list(self, address: str, day: date | None) -> AsyncIterator[list[Pending]]:
        """The clippings of each page of a list that has any."""
        addresses, seen = [address], set[str]()
        for url in addresses:
            self._ends_empty = True
            try:
                page = as_html(await self._open(url, self.source.clipping_links))
            except GoneError as error:
                if url == address:
                    self._missing.append((error, url))  # no paper came out that day
                else:
                    self.journal.report(error, url)
                continue
            found = [lasting(u, self._is_secret) for u in links(page, self.source.clipping_links)]
            if not found and was_sent_away(page):
                raise UserError("It redirects to a page that lists no clipping.")
            self._lists_read += 1
            self._ends_empty = not found
            # Some archives offer a next page for ever, and repeat the last one.
            if new := [url for url in found if url not in seen]:
                seen.update(new)
                self._proven = self._proven or address
                yield [Pending(source=self.source, url=url, day=day) for url in new]
                addresses += [u for u in links(page, self.source.next_link) if u not in addresses]
            if len(addresses) > MAX_LIST_PAGES:
                raise UserError("The list has more than %(n)s pages.", n=MAX_LIST_PAGES)

    async def _still_lists(self, address: str) -> bool:
        try:
            return bool(address and await anext(self._list(address, None), None))
        except UserError as error:
            self.journal.report(error, address)
            return False

    async def _believe_empty_days(self) -> None:
        while self._empty_days:
            await sync_to_async(backlog.remove)([self._empty_days.pop()])

    def _nothing_listed(self) -> HaltError:
        if self._is_shut_out:
            return HaltError(Crawl.Fault.LOGIN, _refused())
        if self._lists_read:
            error = UserError(
                "Its lists have no link that matches %(selector)s. "
                "Check that selector, and the first day.",
                selector=self.source.clipping_links,
            )
            return HaltError(Crawl.Fault.RUBBISH, error)
        for missing in self._missing[:1]:
            self.journal.report(*missing)
        error = UserError("None of its lists could be read. Check its address.")
        return HaltError(Crawl.Fault.UNREACHABLE, error)

    async def _scan(self, address: str) -> bytes:
        response = await self._open(address)
        try:
            return as_scan(response.body)
        except ValueError:
            raise UserError("The scan is not a PNG, JPEG, GIF, WebP or TIFF image.") from None

    async def _open(self, url: str, wanted: str = "") -> Response:
        """Fetch a page, and log in first, and again whenever the archive has forgotten us."""
        if not self.source.login_address:
            response = await self.fetch(Request(url))
            if login_form(response) and _lacks(response, wanted):
                error = UserError("The archive asks for a login. Enter one in its settings.")
                raise HaltError(Crawl.Fault.LOGIN, error)
            return response
        if self._logins:
            try:
                response = await self.fetch(Request(url))
                if not self._turns_away(response, wanted):
                    self._was_let_in = True
                    return response
            except DeniedError:
                pass
        if not self._is_shut_out:
            await self._log_in()
        response = await self.fetch(Request(url))
        if login_form(response):
            raise HaltError(Crawl.Fault.LOGIN, _refused())
        if not _lacks(response, wanted):
            self._was_let_in = True
            # If it does so just after a login, this archive's pages all link there.
            self._heeds_login_links &= not self._leads_to_login(response, wanted)
        return response

    @property
    def _is_shut_out(self) -> bool:
        """An archive need not say that a password is wrong, but may lock the account for it."""
        return self._logins >= _VAIN_LOGINS and not self._was_let_in

    def _turns_away(self, response: Response, wanted: str) -> bool:
        if login_form(response) or _lacks(response, wanted):
            return True
        return self._heeds_login_links and self._leads_to_login(response, wanted)

    def _leads_to_login(self, response: Response, wanted: str) -> bool:
        return _is_without(response, wanted) and names_login(response, self.source.login_address)

    async def _log_in(self) -> None:
        address = self.source.login_address
        try:
            credentials = self.source.credentials
            assert credentials
            page = await self.fetch(Request(address))
            if self._logins and not login_form(page):
                return  # the session lives, and the archive had another reason
            if login_form(await self.fetch(filled_in(page, credentials, address))):
                raise _refused()
        except NoAnswerError as error:
            self.journal.report(error, address)
            unreachable = UserError("Its login page could not be reached.")
            raise HaltError(Crawl.Fault.UNREACHABLE, unreachable) from None
        except UserError as error:
            cause = _refused() if isinstance(error, DeniedError) else error
            raise HaltError(Crawl.Fault.LOGIN, cause) from None
        self._logins += 1
        self._is_secret = credentials.is_one


def _is_without(response: Response, wanted: str) -> bool:
    """Whether it is a page without what was wanted: a selector, or else an image."""
    return isinstance(response, HtmlResponse) and not (wanted and response.css(wanted))


def _lacks(response: Response, wanted: str) -> bool:
    return was_sent_away(response) and _is_without(response, wanted)


def _refused() -> UserError:
    return UserError(
        "The archive did not accept the login. Check the username, the password "
        "and the subscription."
    )
