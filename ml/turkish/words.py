"""Words as search sees them: the same in an article, in a query and in a highlight."""

import re

from ml.text import fold

# Soft hyphens, zero-width marks, and the dot that other languages' lower case leaves of İ.
_UNSEEN = "\xad\u200b\u200c\u200d\u2060\ufeff\u0307"
_RUN = r"[^\W_]{1,60}+"

WORD = re.compile(rf"{_RUN}(?:'{_RUN}){{0,3}}+")
"""A word of folded text, with its apostrophes. The bounds keep it within what databases index."""


def words(text: str) -> list[str]:
    return WORD.findall(visible(fold(text)))


def visible(text: str) -> str:
    for mark in _UNSEEN:
        text = text.replace(mark, "")
    return text


def skeleton(word: str) -> str:
    """What the spellings of a word share, with and without apostrophes and Turkish letters."""
    # On long texts this is several times as fast as `translate`.
    for letter, plain in "çc", "ğg", "ıi", "öo", "şs", "üu":
        word = word.replace(letter, plain)
    return word.replace("'", "")
