"""hOCR, as Tesseract, ABBYY's converters, OCRopus and kraken write it."""

import re
from collections.abc import Iterator
from itertools import groupby

from lxml import etree

from crawler.readers.markup import Element, parse_html, words
from crawler.readers.typeset import Page

_WORDS = {"ocrx_word", "ocr_word"}
_LINES = {"ocr_line", "ocrx_line"}
_IMAGE = re.compile(r"""\b(?:image|file) +["']?([^;"']+)""")


def pages(text: str) -> Iterator[Page]:
    root = parse_html(text)
    etree.strip_elements(root, "del", with_tail=False)  # the readings that the engine rejected
    found = [element for element in root.iter("*") if "ocr_page" in _classes(element)]
    for page in found or [root]:
        image = _IMAGE.search(page.get("title", ""))
        grouped = groupby(_lines(page), lambda line: line.getparent())
        blocks = [[_text(line) for line in lines] for _, lines in grouped]
        yield Page(blocks, image[1].strip() if image else "")


def _lines(element: Element) -> Iterator[Element]:
    """Tesseract calls some lines headers or captions, so a line is also whatever holds words."""
    parts = [part for part in element.iterdescendants("*") if _classes(part)]
    inner = {name for part in parts for name in _classes(part)}
    holds_words = any(_classes(child) & _WORDS for child in element)
    if not inner & _LINES and (holds_words or not inner or _classes(element) & _LINES):
        yield element
    else:
        for child in element.iterchildren("*"):
            yield from _lines(child)


def _text(line: Element) -> str:
    found = [word for word in line.iter("*") if _classes(word) & _WORDS]
    return " ".join(map(_word, found)) if found else words(line)


def _word(word: Element) -> str:
    # With a box for each character, a word is written over many lines.
    spelled = words(word).replace(" ", "") if len(word) > 1 else words(word)
    return spelled + (word.tail or "").rstrip()


def _classes(element: Element) -> set[str]:
    return {name for name in (element.get("class") or "").split() if name.startswith("ocr")}
