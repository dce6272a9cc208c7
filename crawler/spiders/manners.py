"""Asking a host no faster than it wants: by the source's delay, robots.txt and Retry-After."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Self
from urllib.parse import urlsplit

from django.utils import timezone
from django.utils.http import parse_http_date_safe
from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.robotstxt import RobotParser
from scrapy.utils.httpobj import urlparse_cached

from crawler.spiders.failures import NoAnswerError, is_no_answer
from ml.messages import gettext_noop

PATIENCE = timedelta(minutes=2)
"""A host that asks for a longer wait is left to a later crawl."""

_LONGEST_WAIT = timedelta(days=7)


class AskedToWaitError(Exception):
    def __init__(self, until: datetime) -> None:
        self.until = until


@dataclass
class _Host:
    free_at: datetime = field(default_factory=timezone.now)
    crawl_delay: float = 0


_hosts: defaultdict[str | None, _Host] = defaultdict(_Host)
"""Shared by the spiders of a process, since two sources may be on one host."""


class Manners:
    """A downloader middleware. It sees each redirect and retry, and robots.txt too."""

    def __init__(self, crawler: Crawler) -> None:
        self._delay = crawler.settings.getfloat("SOURCE_DELAY")
        self._agent = crawler.settings["USER_AGENT"]
        self._rules_unknown: dict[str | None, Exception] = {}
        """Why a host's robots.txt could not be had. RFC 9309 sees a ban, and Scrapy consent."""
        crawler.signals.connect(self._read_rules, signals.robots_parsed)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    async def process_request(self, request: Request) -> None:
        name, now = urlparse_cached(request).hostname, timezone.now()
        host = _hosts[name]
        start = max(now, host.free_at)
        if start - now > PATIENCE:
            raise AskedToWaitError(start)
        if name in self._rules_unknown and not request.meta.get("is_robotstxt_request"):
            raise self._rules_unknown[name]
        host.free_at = start + timedelta(seconds=max(self._delay, host.crawl_delay))
        await asyncio.sleep((start - now).total_seconds())

    def process_response(self, request: Request, response: Response) -> Response:
        if response.status in (429, 503) and (wait := _retry_after(response)):
            host = _hosts[urlparse_cached(request).hostname]
            host.free_at = max(host.free_at, timezone.now() + wait)
            if wait > PATIENCE:
                raise AskedToWaitError(host.free_at)
        return response

    def process_exception(self, request: Request, exception: Exception) -> None:
        if request.meta.get("is_robotstxt_request"):
            first = request.meta.get("redirect_urls", [request.url])[0]
            self._rules_unknown[urlsplit(first).hostname] = exception

    def _read_rules(self, robotparser: RobotParser, request: Request, response: Response) -> None:
        name = urlparse_cached(request).hostname
        self._rules_unknown.pop(name, None)  # of a try that failed
        if is_no_answer(response.status):
            self._rules_unknown[name] = NoAnswerError(
                gettext_noop("The site's robots.txt gives an error, so nothing may be fetched.")
            )
        delay = min(robotparser.crawl_delay(self._agent) or 0, _LONGEST_WAIT.total_seconds())
        host = _hosts[name]
        host.crawl_delay = delay
        host.free_at = max(host.free_at, timezone.now() + timedelta(seconds=delay))


def _retry_after(response: Response) -> timedelta | None:
    value = (response.headers.get("Retry-After") or b"").decode("latin-1").strip()
    if value.isdecimal():
        return timedelta(seconds=min(float(value), _LONGEST_WAIT.total_seconds()))
    if moment := parse_http_date_safe(value):
        return min(datetime.fromtimestamp(moment, UTC) - timezone.now(), _LONGEST_WAIT)
    return None
