"""Reading one clipping from its page, by a source's selectors."""

import re
from contextlib import suppress
from copy import deepcopy
from datetime import date

from parsel import SelectorList
from scrapy.http import TextResponse

from crawler.dates import parse_date
from crawler.models import Source
from crawler.records import Clipping, one_line

_LINE_END, _PARAGRAPH_END = "\ue000", "\ue001"
_BLOCKS = ("p", "div", "li", "tr", "blockquote", "h1", "h2", "h3", "h4", "pre")
_SCOPE = re.compile("ulusal|bölgesel|yerel|national|regional|local")


def read_clipping(page: TextResponse, source: Source, *, url: str, listed_on: date) -> Clipping:
    """The clipping without its scan, or a ValueError if this is not such a page."""
    body = page.css(source.text_selector)
    if not body:
        raise ValueError(f"nothing on the page matches {source.text_selector!r}")

    def line(selector: str) -> str:
        return one_line(_text(page.css(selector)[:1])) if selector else ""

    day = listed_on
    with suppress(ValueError):
        day = parse_date(line(source.date_selector))
    scope = _SCOPE.search(line(source.scope_selector).lower())
    text = _text(body)
    return Clipping.model_validate(
        {
            "source_id": source.id,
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
    )


def links(page: TextResponse, selector: str) -> list[str]:
    """The web addresses that the selected links or images point to."""
    found = [
        match.root if isinstance(match.root, str) else match.xpath("@href|@src").get()
        for match in (page.css(selector) if selector else [])
    ]
    addresses = [page.urljoin(address.strip()) for address in found if address]
    return [address for address in addresses if address.startswith(("http://", "https://"))]


def _text(matches: "SelectorList") -> str:  # type: ignore[type-arg]
    """Text with its line ends, which the repair of columns and hyphens works from."""
    parts = []
    for match in matches:
        if isinstance(match.root, str):
            parts.append(match.root)
            continue
        element = deepcopy(match.root)
        for node in element.iter("script", "style"):
            node.text = ""
        for node in element.iterdescendants("br", *_BLOCKS):
            node.tail = (_LINE_END if node.tag == "br" else _PARAGRAPH_END) + (node.tail or "")
        parts.append(element.xpath("string()"))
    text = _PARAGRAPH_END.join(parts)
    paragraphs = (
        "\n".join(line.strip() for line in paragraph.split(_LINE_END)).strip()
        for paragraph in text.split(_PARAGRAPH_END)
    )
    return "\n\n".join(filter(None, paragraphs))
