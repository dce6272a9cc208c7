"""Sentence boundaries, by Zemberek's perceptron."""

import re
from functools import cache
from typing import Any

from ml.text import Span
from ml.turkish import zemberek

_PARAGRAPH = re.compile(r"[^\n]+")


@cache
def _extractor() -> Any:
    return zemberek.library().TurkishSentenceExtractor()


def sentences(text: str) -> list[Span]:
    """The sentences of a text, without the white space around them."""
    found = []
    for paragraph in _PARAGRAPH.finditer(text):
        for span in _extractor().extract_to_spans(paragraph[0]):
            sentence = paragraph[0][span.start : span.end]
            if stripped := sentence.strip():
                start = paragraph.start() + span.start + sentence.index(stripped[0])
                found.append(Span(start, start + len(stripped)))
    return found
