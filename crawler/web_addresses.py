"""The addresses that sources are described by, and those that they link to."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from string import Formatter
from urllib.parse import quote, urlsplit

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.utils.translation import gettext_lazy as _

MAX_LENGTH = 2000

_PASSING = re.compile(r"utm_\w+|fbclid|gclid|phpsessid|jsessionid", re.IGNORECASE)
_SESSION_IN_PATH = re.compile(r";jsessionid=[^/]*", re.IGNORECASE)


class _Keyword(str):
    def __format__(self, encoding: str) -> str:
        """Older archives want `{keyword:cp1254}`."""
        return quote(self, safe="", encoding=encoding or "utf-8", errors="replace")


def list_address(pattern: str, day: date, keyword: str = "") -> str:
    return pattern.format(date=day, keyword=_Keyword(keyword))


def blanks_in(pattern: str) -> set[str]:
    return {name for _text, name, *_format in Formatter().parse(pattern) if name is not None}


def is_web_address(address: str) -> bool:
    with suppress(ValueError):
        parts = urlsplit(address)
        usable = parts.hostname and parts.port != 0 and len(address) <= MAX_LENGTH
        return parts.scheme in ("http", "https") and bool(usable) and address.isprintable()
    return False


def lasting(address: str, is_secret: Callable[[str], bool] = lambda _value: False) -> str:
    """Without what belongs to one visit: a login, a session, a campaign or a place on the page."""
    parts = urlsplit(address)
    pairs = ((pair, *pair.partition("=")[::2]) for pair in parts.query.split("&"))
    kept = [
        pair for pair, name, value in pairs if not _PASSING.fullmatch(name) and not is_secret(value)
    ]
    return parts._replace(
        netloc=parts.netloc.rpartition("@")[2],
        path=_SESSION_IN_PATH.sub("", parts.path),
        query="&".join(kept),
        fragment="",
    ).geturl()


def validate_address(address: str) -> None:
    URLValidator(schemes=["http", "https"])(address)
    if "@" in urlsplit(address).netloc:
        raise ValidationError(_("Leave the username and the password out of the address."))


def validate_addresses(lines: str) -> None:
    for address in lines.split():
        validate_address(address)


def validate_list_address(pattern: str) -> None:
    addresses: set[str] = set()
    with suppress(AttributeError, LookupError, TypeError, ValueError):
        if blanks_in(pattern) <= {"date", "keyword"}:
            addresses = {list_address(pattern, date(2020, 1, day), "a") for day in (1, 2)}
    if len(addresses) != 2:
        raise ValidationError(_("Put {date} in the address where the day belongs."))
    validate_address(addresses.pop())
