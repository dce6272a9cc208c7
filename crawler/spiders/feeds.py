"""Reading RSS, Atom, sitemaps and sitemap indexes, as news sites really serve them."""

import gzip
import html
import io
import re
import zlib
from calendar import monthrange
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date, timedelta
from typing import Any, Literal, NamedTuple
from urllib.parse import urljoin, urlsplit

import feedparser
from django.utils import timezone
from lxml import etree
from parsel import Selector
from w3lib.html import remove_tags

from crawler.dates import parse_date
from crawler.readers.decoding import encoding_of
from crawler.records import one_line
from crawler.spiders.failures import MAX_MEGABYTES
from crawler.web_addresses import is_web_address, lasting
from ml.messages import UserError

_SITEMAP = re.compile(r"<(?:\w+:)?(?:urlset|sitemapindex)[\s>/]")
_DECLARATION = re.compile(r"<\?xml\s[^<>]*>")
_STRAY_AMPERSAND = re.compile(
    r"(<!\[CDATA\[.*?(?:\]\]>|\Z))|(?:&#\w{1,12};)+|&(?!(?:amp|lt|gt|quot|apos);)", re.S
)
_MAIL = re.compile(r"\S+@\S+|[()]")
_DATED_NAME = re.compile(r"(?<!\d)(20\d\d)[-_/]?(\d\d?)(?:[-_/]?(\d\d))?(?!\d)")


class Entry(NamedTuple):
    url: str
    day: date | None
    title: str = ""
    author: str = ""


class Listing(NamedTuple):
    kind: Literal["feed", "sitemap", "index"]
    entries: list[Entry]
    """Of articles, or in an index of further sitemaps."""


def read_listing(content: bytes, url: str) -> Listing:
    """Told apart by their content, as servers send any type. Raises `UserError`."""
    if content.startswith(b"\x1f\x8b"):
        content = _unpacked(content)
    text = _mended(content)
    # From the root on, as a server may print a warning before it.
    root = _SITEMAP.search(text[:4096])
    listing = _sitemap(text[root.start() :]) if root else _feed(text, url)
    entries = []
    for entry in listing.entries:
        with suppress(ValueError):
            if entry.url and is_web_address(address := urljoin(url, entry.url)):
                entries.append(entry._replace(url=lasting(address)))
    return listing._replace(entries=entries)


def feed_day(text: str) -> date | None:
    """The Istanbul day of a date such as `Çar, 29 Nis 2026 22:30:00 GMT`, unless it lies ahead."""
    with suppress(ValueError):
        day = parse_date(text, day_first=True)
        return day if day <= timezone.localdate() + timedelta(1) else None
    return None


def days_named_by(url: str) -> tuple[date, date] | None:
    """The first and last day of the month or the day in an address, as in `haber-2025-02.xml`."""
    parts = urlsplit(url)
    for year, month, day in _DATED_NAME.findall(f"{parts.path}?{parts.query}"):
        with suppress(ValueError):
            first = date(int(year), int(month), int(day or 1))
            return first, first.replace(day=int(day or monthrange(first.year, first.month)[1]))
    return None


def _unpacked(content: bytes) -> bytes:
    limit = MAX_MEGABYTES * 2**20
    try:
        unpacked = gzip.GzipFile(fileobj=io.BytesIO(content)).read(limit + 1)
    except (OSError, EOFError, zlib.error):
        raise UserError("The packed file is damaged or cut off.") from None
    if len(unpacked) > limit:
        raise UserError("It is larger than %(size)s MB.", size=MAX_MEGABYTES)
    return unpacked


def _mended(content: bytes) -> str:
    """The text, whatever encoding it declares, with no reference that would trip a parser.

    They drop a bare & from an address with the word after it, and refuse a whole feed for an
    emoji that is written as two halves.
    """
    text = _DECLARATION.sub("", content.decode(encoding_of(content), "replace"), count=1)
    return _STRAY_AMPERSAND.sub(
        lambda found: found[1] or html.escape(html.unescape(found[0])), text.strip()
    )


def _sitemap(text: str) -> Listing:
    parser = etree.XMLParser(recover=True, resolve_entities=False, no_network=True)
    root = None
    with suppress(etree.XMLSyntaxError):
        root = etree.fromstring(text.encode(), parser)
    if root is None:
        raise _not_a_feed()
    entries = [
        Entry(
            _first(item, "{*}loc"),
            feed_day(_first(item, "{*}news/{*}publication_date") or _first(item, "{*}lastmod")),
            _plain(_first(item, "{*}news/{*}title")),
        )
        # At any depth, since one tag that is left open swallows all that follow.
        for item in root.iter("{*}url", "{*}sitemap")
    ]
    return Listing("index" if str(root.tag).endswith("sitemapindex") else "sitemap", entries)


def _first(item: etree._Element, path: str) -> str:
    return (item.findtext(path) or "").strip()


def _feed(text: str, url: str) -> Listing:
    try:
        # As a stream, because feedparser takes anything else for an address or a file's name.
        parsed = feedparser.parse(
            io.BytesIO(text.encode()),
            sanitize_html=False,
            resolve_relative_uris=False,
        )
    except (ValueError, LookupError, OverflowError):
        raise _not_a_feed() from None
    if parsed.get("version") or parsed.entries:
        return Listing("feed", list(map(_entry, parsed.entries)))
    for offered in _feeds_offered(text, url):
        raise UserError(
            "This is a web page, not a feed. It names a feed at %(address)s.", address=offered
        )
    raise _not_a_feed()


def _entry(item: Mapping[str, Any]) -> Entry:
    # feedparser warns when "updated" is asked of an entry that has only "published".
    key = "published" if "published" in item else "updated"
    day = feed_day(item[key]) if key in item else None
    if day is None and key in item and (utc := item.get(f"{key}_parsed")):
        day = feed_day("{:04}-{:02}-{:02}T{:02}:{:02}Z".format(*utc[:5]))
    return Entry(
        (item.get("feedburner_origlink") or item.get("link") or "").strip(),
        day,
        _plain(item.get("title", "")),
        _plain(_MAIL.sub("", item.get("author", ""))),
    )


def _feeds_offered(text: str, url: str) -> Iterator[str]:
    page = Selector(text=text or " ", type="html")
    for link in page.css("link[type*=rss]::attr(href), link[type*=atom]::attr(href)").getall():
        with suppress(ValueError):
            yield urljoin(url, link)


def _plain(markup: str) -> str:
    return one_line(html.unescape(remove_tags(markup)))[:500]


def _not_a_feed() -> UserError:
    return UserError("This is not an RSS or Atom feed, nor a sitemap. Check its address.")
