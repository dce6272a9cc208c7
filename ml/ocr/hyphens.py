"""Find the words that a line's end has broken."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ml.ocr.bigrams import bigrams
from ml.ocr.spelling import Speller
from ml.text import Span, fold

HYPHENS = "-\xad\u2010¬"
"""OCR engines write a line-end hyphen in all of these ways."""

_BREAK = re.compile(rf"[{HYPHENS}](?:[ \t\r]{{0,9}}\n){{1,2}}[ \t]*(?P<tail>[^\W\d_]+)")
_HEAD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]*)?\Z")
_LONGEST_WORD = 40


class Break(NamedTuple):
    """What parts the halves of a word that runs over two lines."""

    gap: Span
    is_compound: bool
    """As in `Türk-Yunan`, the hyphen belongs to the word, and so is not in the gap."""


def find_breaks(text: str, speller: Speller) -> Iterator[Break]:
    """The broken words of a text, in order."""
    for match in _BREAK.finditer(text):
        hyphen, tail = match.start(), match.start("tail")
        if head := _HEAD.search(text, max(hyphen - _LONGEST_WORD, 0), hyphen):
            compound = text[hyphen] == "-" and _is_compound(head[0], match["tail"], speller)
            yield Break(Span(hyphen + compound, tail), compound)


def _is_compound(head: str, tail: str, speller: Speller) -> bool:
    if tail[0].isupper():
        return not ((head + tail).isupper() and speller.knows(fold(head + tail)))
    head, tail = fold(head), fold(tail)
    if bigrams().log_probability(f"{head}-{tail}") > bigrams().log_probability(head + tail):
        return True
    if speller.knows(head + tail) or not (speller.knows(head) and speller.knows(tail)):
        return False
    apart = speller.log_probability(head) + speller.log_probability(tail)
    return speller.log_probability(head + tail) < apart
