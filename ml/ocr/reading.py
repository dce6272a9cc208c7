"""Cut a text into the sentences that the criteria judge."""

import re
from collections.abc import Iterable, Iterator
from operator import add

from ml.ocr.spelling import Reading, Speller
from ml.text import Span
from ml.turkish.sentences import sentences

_FEWEST_WORDS = 8
"""One odd word would condemn a shorter sentence, so it is judged together with the next."""

_STEM = re.compile(r"[^\W\d_]+")

_LONGEST = 400
_PIECE = re.compile(r"\S+(?:\s+\S+){0,19}")
"""Where full stops are missing, twenty words stand for a sentence."""


def read_sentences(text: str, speller: Speller) -> list[tuple[Span, Reading]]:
    """Each sentence that has words, with its reading."""
    found: list[tuple[Span, Reading]] = []
    seen: set[str] = set()
    for span in _pieces(text):
        chunks = text[span.start : span.end].split()
        reading = speller.read(chunks)
        if reading.anomalous:
            repeats = _repeats(filter(speller.is_anomalous, chunks), seen)
            reading = reading._replace(anomalous=reading.anomalous - repeats)
        if reading.words:
            found.append((span, reading))
            if len(found) > 1 and found[-2][1].words < _FEWEST_WORDS:
                _merge_last_two(found)
    if len(found) > 1 and found[-1][1].words < _FEWEST_WORDS:
        _merge_last_two(found)
    return found


def _pieces(text: str) -> Iterator[Span]:
    for span in sentences(text):
        if span.end - span.start <= _LONGEST:
            yield span
        else:
            yield from (Span(*piece.span()) for piece in _PIECE.finditer(text, *span))


def _repeats(chunks: Iterable[str], seen: set[str]) -> int:
    """OCR seldom makes the same mistake twice. A strange word that returns is a name or a term."""
    repeats = 0
    for chunk in chunks:
        if stem := _STEM.search(chunk):
            repeats += stem[0] in seen
            seen.add(stem[0])
    return repeats


def _merge_last_two(found: list[tuple[Span, Reading]]) -> None:
    (first, one), (second, other) = found[-2:]
    found[-2:] = [(Span(first.start, second.end), Reading._make(map(add, one, other)))]
