"""Score words with KenLM, and find the anomalous ones."""

import os
import re
import unicodedata
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import kenlm

from ml.ocr.bigrams import bigrams
from ml.ocr.kneser_ney import ALPHABET
from ml.text import fold
from ml.turkish.tokens import without_stop, word_tokens

_SMALL_LETTERS = ALPHABET.replace("'", "")
_CAPITALISED = re.compile(f"[A-HJ-ZÇĞÖŞÜ][{_SMALL_LETTERS}]+(?:'[{_SMALL_LETTERS}]+)?")
_LETTERS = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")
_WINDOWS_QUOTES = str.maketrans("\x91\x92\x93\x94\x96\x97", "‘’“”––", "\xad\u200b\ufeff")
_SPECK = re.compile(r"[©®|¦<>=~^¬¢£¥§¶\\{}\[\]_#@$;!\ufffd]+")
"""Standing alone, these are what OCR makes of dirt and column rules."""

_SPECK_LOG_PROBABILITY = -5.0
_NAME_ALLOWANCE = 2.0
"""How much less likely, in log10, a name may be than another word before it is anomalous."""

_NAME_FLOOR = 0.8
"""Foreign names are no damage, so a name scores no worse than this share of the word limit."""

_RARE = -5.3
"""Web text has nearly every string of three letters somewhere, so a rare one proves nothing."""

_MOST_CHUNKS, _LONGEST_CHUNK = 400_000, 100
"""What is remembered. This bounds the memory that it takes."""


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


def _pack(log_probability: float, length: int, words: int, anomalous: int) -> int:
    """A reading as one number, because `sum` adds those several times faster than tuples."""
    return round(log_probability * 1e4) << 96 | length << 64 | words << 32 | anomalous


def _unpack(packed: int) -> Reading:
    field = 0xFFFFFFFF
    return Reading((packed >> 96) / 1e4, packed >> 64 & field, packed >> 32 & field, packed & field)


class Speller:
    """A character 5-gram and a vocabulary.

    A word is anomalous if the vocabulary lacks it and it scores below `word_limit`.
    """

    def __init__(self, model: kenlm.Model, vocabulary: frozenset[str], word_limit: float) -> None:
        self._model = model
        self._vocabulary = vocabulary
        self._common = bigrams()
        self._word_limit = word_limit
        # Unlike `lru_cache` or a subclass, a plain dict of these is no work for the collector.
        self._memo: dict[str, int] = {}

    def read(self, chunks: Iterable[str]) -> Reading:
        """Read stretches of text that have no white space, as `str.split` gives them."""
        total, remembered = 0, self._memo.get
        for chunk in chunks:
            total += remembered(chunk) or self._packed(chunk)
        return _unpack(total)

    def is_anomalous(self, chunk: str) -> bool:
        """Whether a chunk holds an anomalous word."""
        return bool(self._packed(chunk) & 0xFFFFFFFF)

    def knows(self, word: str) -> bool:
        """Whether a folded word, or the name before its apostrophe, is in the vocabulary."""
        word = word.partition("'")[0]
        if len(word) <= 3 and self._common.log_probability(word) < _RARE:
            return word in self._vocabulary
        return word in self._common or word in self._vocabulary

    def log_probability(self, word: str) -> float:
        """KenLM's log10 probability of a folded word."""
        score: float = self._model.score(" ".join(word))
        return score

    def _packed(self, chunk: str) -> int:
        memo = self._memo
        if (packed := memo.get(chunk)) is None:
            packed = self._read_chunk(chunk)
            if len(memo) >= _MOST_CHUNKS:
                # The common words came first, so the later half goes.
                self._memo = memo = dict(islice(memo.copy().items(), _MOST_CHUNKS // 2))
            if len(chunk) <= _LONGEST_CHUNK:
                memo[chunk] = packed
        return packed

    def _read_chunk(self, chunk: str) -> int:
        # Many new chunks are a known one with a comma, a full stop or a quotation mark.
        if chunk != (bare := without_stop(chunk.strip(',"“”'))):
            return self._packed(bare)
        packed = 0
        for word, is_name in words(chunk):
            log_probability, length = self.log_probability(word), len(word) + 1
            limit = self._word_limit * length
            anomalous = log_probability < limit - _NAME_ALLOWANCE * is_name and not self.knows(word)
            if is_name:
                log_probability = max(log_probability, _NAME_FLOOR * limit)
            packed += _pack(log_probability, length, 1, anomalous)
        if not packed and _SPECK.fullmatch(chunk):
            return _pack(_SPECK_LOG_PROBABILITY, 2, 1, 1)
        return packed


def words(chunk: str) -> list[tuple[str, bool]]:
    """The folded words of a chunk, and whether each looks like a name."""
    if chunk and not chunk.strip(_SMALL_LETTERS):
        return [(chunk, False)]
    if _CAPITALISED.fullmatch(chunk):
        return [(chunk.lower(), True)]
    if not chunk.isprintable():
        chunk = chunk.translate(_WINDOWS_QUOTES)
    found = []
    for token in word_tokens(chunk):
        word = fold(token)
        # Capitals often lose the dot of İ, and foreign names never had it.
        if "I" in token:
            word = max(word, fold(token.replace("I", "i")), key=_commonness)
        is_name = token[0].isupper() and (len(token) < 6 or not token.isupper())
        if not word.strip(ALPHABET):
            found.append((word, is_name))
        else:
            parts = _LETTERS.findall(_without_foreign_accents(word))
            found += [(part, is_name and part[0] in ALPHABET) for part in parts]
    return found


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
