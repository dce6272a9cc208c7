"""Finding the texts that are copies of one another, whatever OCR and sub-editors did to them."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import LCSseq
from rensa import RMinHash

from ml.text import ascii_fold

SLOTS = 64
SHINGLE = 12
"""Letters: about two words. Half of them survive errors in 5% of the characters."""
FEWEST_LETTERS = 100
"""In a shorter text one word can be all the difference."""

_CANDIDATES = 3
_COMPARED_LETTERS = 20_000
"""Comparing takes time by the square of the length."""
_LEAST_SHARED = 0.72
"""Unrelated Turkish texts have 0.42 of their letters in the same order, by chance."""

_CODE_PAGE = bytes(range(256)).decode("cp1254", "replace")
_PLAIN = bytes(ord(c) if c.isascii() else 0 for c in ascii_fold(_CODE_PAGE))
_NO_LETTER = bytes(byte for byte in range(256) if not _PLAIN[byte : byte + 1].isalnum())
_NUMBER = re.compile(rb"(?<=([a-z]{2}))([0-9]++)(?=([a-z]{3}))")
_ODD_NUMBER = np.uint64(0x9E3779B97F4A7C15)


def signature(text: str) -> bytes:
    """The MinHash of a text, or nothing if it is too short to have near copies."""
    plain = _letters(text)
    if len(plain) < FEWEST_LETTERS:
        return b""
    # Eight letters are one number, and two such numbers that overlap cover a shingle.
    eights = np.ndarray(len(plain) - 7, "<u8", plain, strides=1)
    shingles = eights[: 8 - SHINGLE] * _ODD_NUMBER + eights[SHINGLE - 8 :]
    digests = RMinHash.digest_matrix_from_flat_token_hashes(shingles, [0, len(shingles)], SLOTS, 0)
    return np.array(digests.to_rows(), "<u4").tobytes()


def are_copies(text: str, other_text: str) -> bool:
    """Whether two texts are for the most part the same, and tell of the same event."""
    one, other = (_letters(whole)[:_COMPARED_LETTERS] for whole in (text, other_text))
    least = int(_LEAST_SHARED * (len(one) + len(other)) / 2)
    return bool(LCSseq.similarity(one, other, score_cutoff=least)) and not _one_form(one, other)


def _one_form(one: bytes, other: bytes) -> bool:
    """Exchange rates and earthquakes are told in set words, with other numbers between them."""
    first, second = (
        {(before, after): number for before, number, after in _NUMBER.findall(plain)}
        for plain in (one, other)
    )
    same = [first[place] == second[place] for place in first.keys() & second.keys()]
    # Among the many stray digits of a bad scan, a few stand between the same letters by chance.
    return same.count(False) >= max(2, same.count(True), min(len(first), len(second)) / 4)


def _letters(text: str) -> bytes:
    """Letters and digits alone, without the case, dots and spaces that OCR gets wrong most."""
    return text.encode("cp1254", "ignore").translate(_PLAIN, _NO_LETTER)


class Index:
    """For each value of each slot, the last text that had it. Its size never changes.

    A stock phrase can thus crowd out one slot, but never make a long list of candidates.
    """

    BUCKETS = 2**19

    def __init__(self) -> None:
        self._holders = np.zeros(SLOTS * self.BUCKETS, np.uint32)

    def add(self, ids: Sequence[int], signatures: Sequence[bytes]) -> None:
        """Ids are above zero, oldest first."""
        self._holders[self._places(signatures).ravel()] = np.repeat(ids, SLOTS)

    def meet(self, number: int, signature: bytes) -> list[int]:
        """Add a text, and give the ids of the earlier ones that it may copy, likeliest first."""
        [places] = self._places([signature])
        shared = Counter(self._holders[places].tolist())
        self._holders[places] = number
        del shared[0]
        return [other for other, slots in shared.most_common(_CANDIDATES) if slots > 1]

    def _places(self, signatures: Sequence[bytes]) -> NDArray[np.int64]:
        values = np.frombuffer(b"".join(signatures), "<u4").reshape(-1, SLOTS)
        places: NDArray[np.int64] = values % self.BUCKETS + np.arange(SLOTS) * self.BUCKETS
        return places
