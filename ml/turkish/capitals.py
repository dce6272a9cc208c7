"""Lower case for text whose capitals may have been made without Turkish rules."""

import re

from ml.text import fold, normalize

_WORD_WITH_I = re.compile(r"\w*I\w*")
_VOWEL = re.compile("[aeıioöuü]")


def lower(text: str) -> str:
    """`fold`, and where no İ shows that an I is dotless, vowel harmony decides: ERMENI, KADIN."""
    # Other languages' rules make two code points of İ.
    text = normalize(text).replace("i\u0307", "i")
    if "I" in text and "İ" not in text:
        text = _WORD_WITH_I.sub(_harmonised, text)
    return fold(text)


def _harmonised(word: re.Match[str]) -> str:
    first, *rest = word[0].split("I")
    letters = fold(first)
    for piece in map(fold, rest):
        nearest = _VOWEL.findall(letters)[-1:] or _VOWEL.findall(fold("".join(rest)))[:1]
        letters += ("ı" if nearest and nearest[0] in "aıou" else "i") + piece
    return letters
