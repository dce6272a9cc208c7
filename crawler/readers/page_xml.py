"""PRImA's PAGE, as Transkribus, eScriptorium and OCR-D write it."""

import re
from collections.abc import Iterable, Iterator

from crawler.readers.markup import Element, tag, words
from crawler.readers.typeset import Block, Page

_INDEX = re.compile(r"(?:^|readingOrder \{)index:(\d{1,9})")
"""Transkribus keeps the order of lines in an attribute of its own."""

_TEXT_REGIONS = ("{*}TextRegion", "{*}TableCell")


def pages(root: Element) -> Iterator[Page]:
    for page in root.iter("{*}Page"):
        names = [name for order in page.iterfind("{*}ReadingOrder") for name in _order(order)]
        ranks = {name: rank for rank, name in enumerate(names)}
        regions = sorted(page.iter(*_TEXT_REGIONS), key=lambda region: _rank(region, ranks))
        yield Page(list(_blocks(regions)), page.get("imageFilename", ""))


def _blocks(regions: list[Element]) -> Iterator[Block]:
    """A drop capital is a region of its own, and begins the next one's first word."""
    capital = ""
    for region in regions:
        lines = _lines(region)
        if region.get("type") == "drop-capital" and region is not regions[-1]:
            capital += "".join(lines)
        else:
            yield [capital + "".join(lines[:1]), *lines[1:]]
            capital = ""


def _order(group: Element) -> Iterator[str]:
    for member in _by_index(group.iterchildren("*")):
        if name := member.get("regionRef"):
            yield name
        if "Group" in tag(member):
            yield from _order(member)


def _rank(region: Element, ranks: dict[str, int]) -> int:
    """A region goes with the table or region that holds it. What the order omits comes last."""
    names = (element.get("id", "") for element in (region, *region.iterancestors()))
    return next((ranks[name] for name in names if name in ranks), len(ranks))


def _lines(region: Element) -> Block:
    lines = [_line(line) for line in _by_index(region.iterfind("{*}TextLine"))]
    if any(lines) or any(_text(inner) for inner in region.iterchildren(*_TEXT_REGIONS)):
        return lines
    return _text(region).splitlines()


def _line(line: Element) -> str:
    return _text(line) or " ".join(filter(None, map(_text, line.iterfind("{*}Word"))))


def _text(element: Element) -> str:
    """Of several readings, the one with the lowest index is the best."""
    for reading in _by_index(element.iterfind("{*}TextEquiv")):
        return (reading.findtext("{*}Unicode") or words(reading.find("{*}PlainText"))).strip()
    return ""


def _by_index(elements: Iterable[Element]) -> list[Element]:
    def index(element: Element) -> int:
        written = _INDEX.search(f"index:{element.get('index', '')} {element.get('custom', '')}")
        return int(written[1]) if written else 0

    return sorted(elements, key=index)
