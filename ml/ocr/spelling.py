"""Score words with KenLM, and find the anomalous ones."""

import os
import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import kenlm

from ml.ocr.bigrams import bigrams
from ml.ocr.kneser_ney import ALPHABET
from ml.text import fold
from ml.turkish.tokens import chunk_tokens

_WORD_TYPES = {"Word", "WordWithSymbol", "WordAlphanumerical", "UnknownWord"}
"""As in the paper, numbers, addresses and the like are not scored."""

_OWN_LETTERS = re.compile(f"[{ALPHABET}]+")
_LETTERS = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")
_SPECK = re.compile(r"[©®|¦<>=~^¬¢£¥§¶\\{}\[\]_#@$;!\ufffd]+")
"""Standing alone, these are what OCR makes of dirt and column rules."""

_SPECK_LOG_PROBABILITY = -5.0
_NAME_ALLOWANCE = 2.0
"""How much less likely, in log10, a name may be than another word before it is anomalous."""

_NAME_FLOOR = 0.8
"""Foreign names are no damage, so a name scores no worse than this share of the word limit."""

_RARE = -5.3
"""Web text has nearly every string of three letters somewhere, so a rare one proves nothing."""

_WINDOWS_QUOTES = str.maketrans("\x91\x92\x93\x94\x96\x97\x85", "‘’“”––…", "\xad\u200b\ufeff")


class Reading(NamedTuple):
    """What the model makes of some text. Readings add up field by field."""

    log_probability: float
    length: int
    words: int
    anomalous: int

    @property
    def score(self) -> float:
        """The log10 probability per character, a word's end counting as one."""
        return self.log_probability / self.length


class Speller:
    """A character 5-gram and a vocabulary.

    A word is anomalous if the vocabulary lacks it and it scores below `word_limit`.
    """

    def __init__(self, model: kenlm.Model, vocabulary: frozenset[str], word_limit: float) -> None:
        self._model = model
        self._vocabulary = vocabulary
        self._common = bigrams()
        self._word_limit = word_limit
        self.read = lru_cache(maxsize=1 << 17)(self._read)

    def knows(self, word: str) -> bool:
        """Whether a folded word, or the name before its apostrophe, is in the vocabulary."""
        word = word.partition("'")[0]
        if len(word) <= 3 and self._common.log_probability(word) < _RARE:
            return word in self._vocabulary
        return word in self._common or word in self._vocabulary

    def log_probability(self, word: str) -> float:
        """KenLM's log10 probability of a folded word."""
        return float(self._model.score(" ".join(word)))

    def _read(self, chunk: str) -> Reading:
        """Read a stretch of text that has no white space."""
        total, length, count, anomalous = 0.0, 0, 0, 0
        for word, is_name in words(chunk):
            log_probability, size = self.log_probability(word), len(word) + 1
            limit = self._word_limit * size
            if log_probability < limit - _NAME_ALLOWANCE * is_name and not self.knows(word):
                anomalous += 1
            if is_name:
                log_probability = max(log_probability, _NAME_FLOOR * limit)
            total, length, count = total + log_probability, length + size, count + 1
        if not count and _SPECK.fullmatch(chunk):
            return Reading(_SPECK_LOG_PROBABILITY, 2, 1, 1)
        return Reading(total, length, count, anomalous)


def words(chunk: str) -> Iterator[tuple[str, bool]]:
    """The folded words among Zemberek's tokens, and whether each looks like a name."""
    if not chunk.isprintable():
        chunk = chunk.translate(_WINDOWS_QUOTES)
    for token, kind in chunk_tokens(chunk):
        if kind in _WORD_TYPES:
            word = fold(token)
            # Capitals often lose the dot of İ, and foreign names never had it.
            if "I" in token:
                word = max(word, fold(token.replace("I", "i")), key=_commonness)
            is_name = token[0].isupper() and (len(token) < 6 or not token.isupper())
            if _OWN_LETTERS.fullmatch(word):
                yield word, is_name
            else:
                for part in _LETTERS.findall(_without_foreign_accents(word)):
                    yield part, is_name and part[0] in ALPHABET


def load_kenlm(arpa: Path) -> kenlm.Model:
    """Load a model without a word on standard error."""
    config = kenlm.Config()
    config.show_progress = False
    config.arpa_complain = kenlm.ARPALoadComplain.NONE
    return kenlm.Model(os.fsencode(arpa), config)


def _commonness(word: str) -> float:
    return bigrams().log_probability(word.partition("'")[0])


def _without_foreign_accents(word: str) -> str:
    letters = unicodedata.normalize("NFC", word)
    return "".join(c if c in ALPHABET else unicodedata.normalize("NFD", c)[0] for c in letters)
