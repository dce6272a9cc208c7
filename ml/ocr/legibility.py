"""Whether a patient reader could still make a text out."""

from itertools import islice, product

from ml.ocr.spelling import Speller, words

_WRONG_CODE_PAGE = str.maketrans("ýþðÝÞÐ", "ışğİŞĞ")
_MAY_MEAN = {"c": "cç", "g": "gğ", "i": "iı", "ı": "ıi", "o": "oö", "s": "sş", "u": "uü"}
_MOST_SPELLINGS = 128
_PARAGRAPH = 45

_LEAST_SHARE = 0.55
"""Clean news has nine tenths of its letters in real words, and a worn page of 1936 has seven."""


def is_legible(text: str, speller: Speller) -> bool:
    """Whether enough of the letters are in real words, forgiving lost dots and cedillas.

    Words of up to three letters don't count as real, since noise is full of them.
    """
    found = [word for chunk in text.translate(_WRONG_CODE_PAGE).split() for word, _ in words(chunk)]
    real = {word for word in set(found) if len(word) > 3 and _is_real(word, speller)}
    # Slang can fill a handful of words, and a volunteer loses nothing by reading so few.
    least = _LEAST_SHARE * min(1, len(found) / _PARAGRAPH)
    return sum(len(word) for word in found if word in real) > least * sum(map(len, found))


def _is_real(word: str, speller: Speller) -> bool:
    spellings = product(*(_MAY_MEAN.get(letter, letter) for letter in word))
    return any(map(speller.knows, map("".join, islice(spellings, _MOST_SPELLINGS))))
