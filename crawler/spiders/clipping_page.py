"""Reading one clipping from its page, by a source's selectors."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from copy import deepcopy
from datetime import date

from parsel import Selector
from pydantic import ValidationError
from scrapy.http import TextResponse
from w3lib.url import safe_url_string

from crawler.dates import parse_date
from crawler.models import Source
from crawler.records import SCOPE_WORDS, Scanned, one_line
from crawler.web_addresses import is_web_address
from ml.messages import UserError
from ml.records import explain
from ml.text import ascii_fold

_LINE_END, _PARAGRAPH_END = "\ue000", "\ue001"
_BLOCKS = """address article aside blockquote caption dd div dl dt figcaption figure footer
    h1 h2 h3 h4 h5 h6 header hr li main ol p pre section table tr ul"""
_BREAKS = dict.fromkeys(_BLOCKS.split(), _PARAGRAPH_END) | {"td": " ", "th": " ", "br": _LINE_END}
_SCOPE = re.compile("|".join(SCOPE_WORDS))
# A page's source often has a line break of its own beside a <br>.
_LINE_BREAK = re.compile(rf"\n?{_LINE_END}\n?")


def read_clipping(
    page: TextResponse,
    source: Source,
    *,
    url: str,
    listed_on: date | None,
    report: Callable[[UserError], object],
) -> Scanned:
    """The clipping without its scan, or a `UserError` if this is not such a page."""
    body = page.css(source.text_selector)
    if not body:
        raise UserError(
            "Nothing on the page matches %(selector)s. Check that selector.",
            selector=source.text_selector,
        )

    def line(selector: str) -> str:
        return one_line(_text(page.css(selector)[:1])) if selector else ""

    day = listed_on
    if source.date_selector:
        written = line(source.date_selector)
        try:
            day = parse_date(written, day_first=True)
        except ValueError:
            day = None
            report(UserError("It has no date, as “%(text)s” is none.", text=written[:40]))
    scope = _SCOPE.search(ascii_fold(line(source.scope_selector)))
    text = _text(body)
    fields = {
        "url": url,
        "text": text,
        "quarantined": None if text else True,
        "date": day,
        "scope": scope and scope[0],
        "title": line(source.title_selector),
        "outlet": line(source.outlet_selector),
        "page": line(source.page_selector),
        "author": line(source.author_selector),
        "type": line(source.type_selector),
    }
    try:
        return Scanned.model_validate(fields)
    except ValidationError as error:
        raise UserError(
            "The selectors give no article (%(cause)s).", cause=explain(error)
        ) from None


def links(page: TextResponse, selector: str) -> list[str]:
    """The web addresses that the selected links or images point to."""
    addresses = []
    for match in page.css(selector) if selector else []:
        with suppress(ValueError):
            if target := _target(match):
                # As a browser does, which writes a query in the page's own encoding.
                addresses.append(safe_url_string(page.urljoin(target.strip()), page.encoding))
    return list(filter(is_web_address, dict.fromkeys(addresses)))


def _target(match: Selector) -> str | None:
    if isinstance(match.root, str):
        return match.root
    # An image that loads lazily has only a placeholder in `src`.
    return next(filter(None, map(match.attrib.get, ("href", "data-src", "src"))), None)


def _text(matches: Iterable[Selector]) -> str:
    """Text with its line ends, which the repair of columns and hyphens works from."""
    paragraphs = (
        _LINE_BREAK.sub("\n", "\n".join(line.strip() for line in paragraph.split("\n")))
        for match in matches
        for paragraph in _with_breaks(match).split(_PARAGRAPH_END)
    )
    return "\n\n".join(filter(None, map(str.strip, paragraphs)))


def _with_breaks(match: Selector) -> str:
    if isinstance(match.root, str):
        return match.root
    element = deepcopy(match.root)
    for node in element.iter("script", "style"):
        node.text = ""
    for node in element.iterdescendants(*_BREAKS):
        node.tail = _BREAKS[node.tag] + (node.tail or "")
        if node.tag != "br":
            node.text = _BREAKS[node.tag] + (node.text or "")
    return str(element.xpath("string()"))
