"""Sentence boundaries, by Zemberek's perceptron, in web text and in printed lines."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any

from ml.text import Span
from ml.turkish import zemberek

_NARROWEST, _WIDEST = 15, 160
"""The widths, in characters, that a printed line can have."""

_FULL = 0.8
"""A line that would pass this share of the width with one more word was broken for room."""

_REACH = 40
"""The perceptron sees the word on either side of a mark; no real one is longer."""

_CLOSERS = "\"'”’»)]"
_STOPS = ".!?…"
_STOP_MARKS = tuple(_STOPS)
_LINE = re.compile(r"[^\n]+")
_MARK = re.compile(
    rf"[{_STOPS}](?![{_STOPS}])[{re.escape(_CLOSERS)}]*+(?=(?P<after>[^ ]{{3,{_REACH}}}|.{{1,2}}))"
)
_SMALL_WORD = re.compile("(?=.*[aeıioöuü])[a-vx-zçğıöşü]{5,}")
_SPACE = re.compile(r"[^\S ]")


def sentences(text: str) -> list[Span]:
    """The sentences of a text, without the white space around them."""
    found = []
    for paragraph in _LINE.finditer(unwrap(text)):
        line, offset, start = paragraph[0].rstrip(), paragraph.start(), 0
        if not line.isprintable():
            line = _SPACE.sub(" ", line)
        for end in _boundaries(line):
            if sentence := line[start:end].lstrip():
                found.append(Span(offset + end - len(sentence), offset + end))
            start = end
    return found


def unwrap(text: str) -> str:
    """Turn the line breaks inside paragraphs into spaces. No offset moves."""
    lines = text.split("\n")
    if len(lines) == 1:
        return text
    width = wrap_width(lines)
    filled = [(number, line) for number, raw in enumerate(lines) if (line := raw.strip())]
    breaks = ["\n"] * (len(lines) - 1) + [""]
    for (above, line), (below, following) in pairwise(filled):
        if _runs_on(line, following, width, adjacent=below == above + 1):
            breaks[above:below] = " " * (below - above)
    return "".join(map(str.__add__, lines, breaks))


def wrap_width(lines: list[str]) -> int | None:
    """The usual length of a full line, if the lines were broken to fit a column."""
    filled = [line for raw in lines if (line := raw.strip())]
    if len(filled) < 3:
        return None
    width = sorted(map(len, filled))[len(filled) * 2 // 3]
    if not _NARROWEST <= width <= _WIDEST:
        return None
    # Print breaks lines anywhere in a sentence, while web text ends most of them with one.
    broken = sum(
        abs(len(line) - width) < width / 3
        and not ends_with_stop(line)
        and (below[0].islower() or (line.isupper() and below.isupper()))
        for line, below in pairwise(filled)
    )
    return width if broken >= max(2, (len(filled) - 1) / 7) else None


def ends_with_stop(text: str) -> bool:
    """Whether the last mark, closing quotes aside, is one that can end a sentence."""
    return text.rstrip(_CLOSERS).endswith(_STOP_MARKS)


def _runs_on(line: str, following: str, width: int | None, *, adjacent: bool) -> bool:
    if line[-1] in "-\xad" and line[-2:-1].isalpha() and following[0].isalpha():
        return True
    if following[0].islower() and not ends_with_stop(line):
        # OCR puts blank lines in the middle of sentences too.
        return adjacent or width is not None
    if width is None or (not adjacent and ends_with_stop(line)):
        return False
    return len(line) + 1 + len(following.split(maxsplit=1)[0]) > _FULL * width


def _boundaries(line: str) -> Iterator[int]:
    for mark in _MARK.finditer(line):
        at, end = mark.span()
        after = mark["after"]
        if end > at + 1 and not _starts_sentence(after):
            continue
        reach = at - _REACH if at > _REACH else 0
        before = line[max(reach, min(line.rfind(" ", reach, at) + 1, at - 3)) : at]
        if after[0] == " " and _is_ordinary(before):
            # Of such a word the perceptron sees only the end, so they can share their verdicts.
            before = "aaa" + before[-2:]
        # Asked without the closing quotes, or it would give them to the next sentence.
        if _ends_sentence(f"{before}{line[at]}{after} ", len(before)):
            yield end
    yield len(line)


def _is_ordinary(word: str) -> bool:
    return bool(_SMALL_WORD.fullmatch(word)) and word not in _extractor().abbr_set


def _starts_sentence(after_quote: str) -> bool:
    """Reported speech goes on after its quotation mark: `"Geldim." dedi.`"""
    return after_quote[:1] == " " and not after_quote.lstrip()[:1].islower()


@lru_cache(maxsize=1 << 16)
def _ends_sentence(window: str, at: int) -> bool:
    """Zemberek's verdict on one mark. Its own loop copies the whole paragraph for each."""
    extractor = _extractor()
    mark = extractor.BoundaryData(window, at, extractor.abbr_set)
    # Zemberek knows an address by "http:", from before "https:".
    if mark.non_boundary_check() or (mark.right_chunk and "/" in mark.current_word):
        return False
    return bool(sum(extractor.weights.get(name, 0.0) for name in mark.extract_features()) > 0)


@cache
def _extractor() -> Any:
    return zemberek.library().TurkishSentenceExtractor()
