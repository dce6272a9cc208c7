"""How well one word of printed text leads into another."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from ml.ocr.bigrams import bigrams
from ml.ocr.hyphens import HYPHENS
from ml.text import fold
from ml.turkish.sentences import ends_with_stop

_WORD = re.compile(r"\w+(?:'\w+)?")
_LAST = re.compile(r"([.,;:!?])[\"'”»)]*$")

_TRUST = 0.85
"""The model comes from other text, and overstates what it knows."""

_CASE = {
    ("word", "lower"): 0.1,
    ("word", "title"): -0.3,
    ("stop", "lower"): -1.2,
    ("stop", "title"): 0.5,
    ("hyphen", "lower"): 0.3,
    ("hyphen", "title"): -1.0,
}
"""The model has no capitals. These are the odds that they add."""

_WHOLE_WORD = 2.5


class _Edges(NamedTuple):
    first: str
    last: str
    begins: Literal["lower", "title", "other"]
    ends: Literal["word", "stop", "hyphen"]


def continuity(one: str, other: str) -> float:
    """The log10 odds that `other` is what follows `one`, and not a word from somewhere else."""
    before, after = _edges(one), _edges(other)
    case = _CASE.get((before.ends, after.begins), 0.0)
    if before.ends == "hyphen":
        return case + _WHOLE_WORD * (before.last + after.first in bigrams())
    return case + _TRUST * bigrams().association(before.last, after.first)


@lru_cache(maxsize=1 << 15)
def _edges(chunk: str) -> _Edges:
    folded = fold(chunk).replace("…", ".")
    words = _WORD.findall(folded) or [""]
    start = chunk.lstrip("\"'“‘«(")
    title = start[:2].istitle()
    mark = None if chunk[-1:].isalnum() else _LAST.search(folded[-4:])
    broken = chunk[-2:-1].isalpha() and chunk[-1] in HYPHENS
    return _Edges(
        first=words[0],
        last=mark[1] if mark else words[-1],
        begins="lower" if start[:1].islower() else "title" if title else "other",
        ends="hyphen" if broken else "stop" if ends_with_stop(chunk) else "word",
    )
