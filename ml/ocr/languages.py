"""Tell text in another language from Turkish that OCR has garbled."""

import re
import unicodedata
from collections import defaultdict
from functools import cache

from ml.text import fold
from ml.wordlists import data_text

_LATIN_SCRIPT = "ca cs da de en es fi fil fr hu id it lt nb nl pl pt ro sh sl sv vi"
_RAREST = 480
"""In wordfreq's centibels: some 5,000 words of a language. English, the likeliest, is whole."""

_LEAST_SHARE = 0.4
"""Of the letters. Garbled text hits the short words of many languages, but seldom a long one."""

_FEWEST_LETTERS = 10
_WORD = re.compile(r"(?<![\w#@'’])[^\W\d_]{2,}")


def is_foreign(text: str) -> bool:
    """Whether another alphabet, or the common words of another language, explain this text."""
    # A list of foreign names, such as a table of results, belongs to no language.
    words = [word for word in _WORD.findall(text) if not (word.istitle() and word.isascii())]
    letters: dict[str, int] = defaultdict(int)
    for word in words:
        if unicodedata.name(word[0], "").startswith("LATIN") and "ə" not in word:
            # Only Turkish makes "I" dotless.
            languages = _languages().get(word.lower()) or _languages().get(fold(word), "")
            for language in languages.split():
                letters[language] += len(word)
        else:
            # Such a word is proof, where a listed one may be chance.
            letters["another alphabet"] += 2 * len(word)
    turkish = letters.pop("tr", 0)
    best = max(letters.values(), default=0)
    return best > max(1.5 * turkish, _LEAST_SHARE * sum(map(len, words)), _FEWEST_LETTERS)


@cache
def _languages() -> dict[str, str]:
    """For each word, the languages in which it is commoner than in Turkish, or else Turkish."""
    turkish = _rarities("tr")
    languages: dict[str, str] = {}
    for language in _LATIN_SCRIPT.split():
        for word, rarity in _rarities(language, None if language == "en" else _RAREST).items():
            if rarity < turkish.get(word, rarity + 1):
                languages[word] = f"{languages.get(word, '')} {language}"
    languages = dict.fromkeys(turkish, "tr") | languages
    for line in data_text("ocr/foreign_words.txt").splitlines():
        language, _, words = line.partition("#")[0].partition(":")
        for word in words.split():
            languages[word] = f"{languages.get(word, '')} {language}"
    return languages


def _rarities(language: str, rarest: int | None = None) -> dict[str, int]:
    import wordfreq

    # Read past wordfreq's cache, which would keep every list whole.
    bands = wordfreq.read_cBpack(wordfreq.available_languages("small")[language])
    return {word: rarity for rarity, band in enumerate(bands[:rarest]) for word in band}
