"""The ways in which fetching fails, each in words that say what to do."""

from urllib.parse import urlsplit

from django.conf import settings
from scrapy import exceptions
from scrapy.http import Response

from crawler.models import Crawl
from crawler.spiders.addresses import refused_hosts
from ml.messages import UserError, gettext_noop

MAX_MEGABYTES = 50


class NoAnswerError(UserError):
    """The server is down or overloaded. Many of these in a row end the crawl."""


class GoneError(UserError):
    """There is no such page."""


class DeniedError(UserError):
    """The server will not show the page, perhaps for want of a login."""


class HaltError(Exception):
    """Nothing more can be fetched from the source for now."""

    def __init__(self, fault: Crawl.Fault, error: UserError) -> None:
        super().__init__(error)
        self.fault = fault
        self.error = error


def is_no_answer(status: int) -> bool:
    return status >= 500 or status == 429


def check_status(response: Response) -> None:
    status = response.status
    if status in (404, 410):
        raise GoneError(gettext_noop("There is no such page (%(status)s)."), status=status)
    if status in (401, 403):
        raise DeniedError(gettext_noop("The server denies access (%(status)s)."), status=status)
    if status >= 300 and status != 304:
        kind = NoAnswerError if is_no_answer(status) else UserError
        raise kind(gettext_noop("The server answered with error %(status)s."), status=status)


def in_words(error: Exception, url: str) -> UserError:
    """What Scrapy or Twisted raised. They tell some causes apart by their text alone."""
    text = f"{error} {error!r}"
    for host in refused_hosts:
        if f": {host}." in text:
            return UserError(
                "%(host)s is a private address. To allow it, add it to MERCEK_CRAWL_HOSTS.",
                host=host,
            )
    if "Forbidden by robots.txt" in text:
        return UserError("The site's robots.txt forbids this page.")
    if "max redirections" in text:
        return UserError("The page redirects in a loop.")
    if "certificate" in text.lower() or "VerificationError" in text:
        return UserError("The site's certificate is not valid, so nothing was sent to it.")
    if isinstance(error, exceptions.DownloadTimeoutError):
        return NoAnswerError(
            gettext_noop("The server did not answer within %(seconds)s seconds."),
            seconds=f"{settings.MERCEK_CRAWL_TIMEOUT:g}",
        )
    if "max size" in text.lower() or "DOWNLOAD_MAXSIZE" in text:
        return UserError("It is larger than %(size)s MB.", size=MAX_MEGABYTES)
    if isinstance(error, exceptions.CannotResolveHostError):
        return NoAnswerError(
            gettext_noop("The name %(host)s, or one that it redirects to, was not found."),
            host=urlsplit(url).hostname,
        )
    return NoAnswerError(
        gettext_noop("The connection failed (%(cause)s)."), cause=type(error).__name__
    )
