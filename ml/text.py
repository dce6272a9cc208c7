"""The one normal form and the one case fold of Turkish text."""

import re
import unicodedata
from typing import NamedTuple

_SURROGATE = re.compile("[\ud800-\udfff]")
_ASCII = str.maketrans("çğıöşü", "cgiosu")
_LONG_RUN = re.compile(r"[^\w\s]{200}")


class Span(NamedTuple):
    """A stretch of text in code points, end exclusive."""

    start: int
    end: int


def replace_surrogates(text: str) -> str:
    """Make text encodable without moving any offset."""
    return _SURROGATE.sub("\ufffd", text)


def normalize(text: str) -> str:
    """NFC with `\\n` line ends, and no NUL or lone surrogate."""
    text = replace_surrogates(text).replace("\0", "").replace("\r\n", "\n").replace("\r", "\n")
    if unicodedata.is_normalized("NFC", text):
        return text
    # NFC is quadratic in a run of combining marks, so an absurdly long one is done in pieces.
    pieces = _LONG_RUN.sub("\\g<0>\0", text).split("\0")
    return "".join(unicodedata.normalize("NFC", piece) for piece in pieces)


def fold(text: str) -> str:
    """Lower-case by Turkish rules, without circumflexes and with one apostrophe.

    The result is as long as the text, so an offset into one is an offset into the other.
    """
    # "İ" is the only letter that `lower` turns into two code points.
    text = text.replace("İ", "i").replace("I", "ı").lower()
    for variant, plain in ("âa", "êe", "îi", "ôo", "ûu", "’'", "‘'", "ʼ'", "´'", "`'"):
        text = text.replace(variant, plain)
    return text


def ascii_fold(text: str) -> str:
    """The fold without Turkish letters, for fixed words that people type either way."""
    return fold(text).translate(_ASCII)
