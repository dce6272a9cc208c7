"""Where in an article a query's words stand, for snippets and for the keyword-in-context view."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from crawler.search.forms import forms_of
from crawler.search.query import Word, parse, wanted
from ml.text import Span, fold
from ml.turkish.words import WORD, visible

_SPACE = re.compile(r"\s+")
_INSIDE_A_WORD = re.compile(r"(?<=[^\W_])|(?<=[^\W_]')")


class Piece(NamedTuple):
    text: str
    is_hit: bool = False


class Line(NamedTuple):
    """A hit between the words around it."""

    before: str
    hit: str
    after: str


class Highlighter:
    """What it returns is plain text, which a template escapes."""

    def __init__(self, query: str) -> None:
        phrases = [phrase.words for phrase in dict.fromkeys(wanted(parse(query)))]
        self.forms: dict[Word, frozenset[str]] = {
            word: forms_of(word) for phrase in phrases for word in phrase
        }
        self._phrases = [_Phrase([self.forms[word] for word in phrase]) for phrase in phrases]

    def whole(self, text: str) -> list[Piece]:
        text = visible(text)
        return _pieces(text, Span(0, len(text)), _merged(self._hits(text)))

    def snippets(self, text: str, reach: int = 110, most: int = 2) -> list[list[Piece]]:
        """The first hit of each word or phrase, with about `reach` characters to either side."""
        text = visible(text)
        hits = self._hits(text)
        firsts = sorted(spans[0] for spans in hits if spans)
        windows = _merged([[_around(text, first, reach) for first in firsts]])
        return [_pieces(text, window, _merged(hits)) for window in windows[:most]]

    def lines(self, text: str, reach: int = 60) -> Iterator[Line]:
        text = visible(text)
        for hit in _merged(self._hits(text)):
            window = _around(text, hit, reach)
            parts = (window.start, hit.start), hit, (hit.end, window.end)
            yield Line(*(_SPACE.sub(" ", text[start:end]) for start, end in parts))

    def _hits(self, text: str) -> list[list[Span]]:
        """For each phrase, in the order of the text."""
        plain = fold(text)
        return [list(phrase.find(plain)) for phrase in self._phrases]


class _Phrase:
    def __init__(self, forms: list[frozenset[str]]) -> None:
        self._forms = forms
        # Looking for these is many times as fast as reading every word.
        starts = sorted({re.escape(form[:3]) for form in forms[0]})
        self._starts = re.compile("|".join(starts) or "(?!)")

    def find(self, text: str) -> Iterator[Span]:
        position = 0
        while candidate := self._starts.search(text, position):
            start = candidate.start()
            position = start + 1
            if not _INSIDE_A_WORD.match(text, start) and (end := self._end(text, start)):
                yield Span(start, end)

    def _end(self, text: str, position: int) -> int | None:
        for forms in self._forms:
            word = WORD.search(text, position)
            if not word or word[0] not in forms:
                return None
            position = word.end()
        return position


def _merged(groups: Iterable[list[Span]]) -> list[Span]:
    merged: list[Span] = []
    for span in sorted(span for spans in groups for span in spans):
        if merged and span.start < merged[-1].end:
            merged[-1] = Span(merged[-1].start, max(merged[-1].end, span.end))
        else:
            merged.append(span)
    return merged


def _around(text: str, hit: Span, reach: int) -> Span:
    """It is cut between words where it can be."""
    start, end = max(hit.start - reach, 0), min(hit.end + reach, len(text))
    if start and (space := text.find(" ", start, hit.start)) >= 0:
        start = space + 1
    if end < len(text) and (space := text.rfind(" ", hit.end, end)) >= 0:
        end = space
    return Span(start, end)


def _pieces(text: str, window: Span, hits: list[Span]) -> list[Piece]:
    pieces, done = [Piece("… ")] if window.start else [], window.start
    for start, end in hits:
        if window.start <= start and end <= window.end:
            pieces += [Piece(text[done:start]), Piece(text[start:end], is_hit=True)]
            done = end
    return [*pieces, Piece(text[done : window.end] + " …" * (window.end < len(text)))]
