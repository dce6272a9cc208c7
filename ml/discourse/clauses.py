"""A sentence as words, with the places where a clause may end. Turkish puts its verb there."""

import re
from collections.abc import Container
from typing import NamedTuple

from ml.text import Span, fold
from ml.turkish.reading import Reading

# Longer runs of letters are no words, and are cut so that no cache keeps them whole.
_WORD = re.compile(r"([^\W_]{1,60}(?:['’][^\W_]{1,20})?)([\W_]*)")
_PAUSE = re.compile(r"""[.,;:!?…"”»)–—]|['’](?!\w)|\s-""")
_LINKS = frozenset(
    fold("ve veya ama fakat ancak çünkü yoksa ki de da diye hem ya mı mi mu mü").split()
)


class Word(NamedTuple):
    """A word of a sentence."""

    typed: str
    folded: str
    after: str
    """The punctuation and space up to the next word."""
    names_group: bool


def words(reading: Reading, sentence: Span, name_starts: Container[int]) -> list[Word]:
    """The words of a sentence, whose span is into the reading."""
    return [
        Word(match[1], fold(match[1]), match[2], match.start() in name_starts)
        for match in _WORD.finditer(reading.text, *sentence)
    ]


def pauses(sentence: list[Word], at: int) -> bool:
    """Whether punctuation or the sentence's end follows this word."""
    after = sentence[at].after
    return at == len(sentence) - 1 or (after != " " and bool(_PAUSE.search(after)))


def ends_clause(sentence: list[Word], at: int) -> bool:
    """Whether a clause may end with this word: a pause or a conjunction follows it."""
    return pauses(sentence, at) or sentence[at + 1].folded in _LINKS
