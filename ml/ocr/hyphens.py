"""Rejoin the words that a line's end has broken."""

import re
from collections.abc import Iterator

from ml.ocr.spelling import Speller
from ml.text import fold

HYPHENS = "-\xad\u2010¬"
"""OCR engines write a line-end hyphen in all of these ways."""

_BREAK = re.compile(
    rf"""(?<=[^\W\d_]|['’]) (?P<hyphen>[{HYPHENS}]) [ \t\r]*\n (?:[ \t\r]*\n)? [ \t]*
    (?P<tail>[^\W\d_]+)""",
    re.VERBOSE,
)
_HEAD = re.compile(r"(?:[^\W\d_]|['’])+$")
_LONGEST_WORD = 40


def broken_words(text: str, speller: Speller) -> Iterator[tuple[int, re.Match[str]]]:
    """Where each broken word starts, and the match of its hyphen, line break and tail."""
    if not any(f"{hyphen}{space}" in text for hyphen in HYPHENS for space in "\n \t\r"):
        return
    for match in _BREAK.finditer(text):
        head = _HEAD.search(text, max(match.start() - _LONGEST_WORD, 0), match.start())
        if head and (match["hyphen"] != "-" or _is_one_word(head[0], match["tail"], speller)):
            yield head.start(), match


def rejoin_words(text: str, speller: Speller) -> str:
    """Take out the hyphen and the line break. Compounds such as `Türk-Yunan` keep both."""
    parts, done = [], 0
    for _, match in broken_words(text, speller):
        parts.append(text[done : match.start()])
        done = match.start("tail")
    return "".join(parts) + text[done:]


def _is_one_word(head: str, tail: str, speller: Speller) -> bool:
    if tail[0].isupper() and not (head + tail).isupper():
        return False
    head, tail = fold(head), fold(tail)
    if speller.knows(head + tail) or not (speller.knows(head) and speller.knows(tail)):
        return True
    apart = speller.log_probability(head) + speller.log_probability(tail)
    # Far more hyphens at a line's end break a word than join two.
    return speller.log_probability(head + tail) > apart - 1
