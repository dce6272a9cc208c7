"""Tell text in another language from Turkish that OCR has garbled."""

import re
import unicodedata
from collections import Counter
from functools import cache
from importlib.resources import files
from itertools import chain, islice

from ml.text import fold

_LATIN_SCRIPT = "ca cs da de en es fi fil fr hu id it lt nb nl pl pt ro sh sl sv vi"
_COMMON_WORDS = 5000
_LEAST_SHARE = 0.4
"""Of the letters. Garbled text hits the short words of many languages, but seldom a long one."""

_WORD = re.compile(r"(?<![\w#@])[^\W\d_]+")


def is_foreign(text: str) -> bool:
    """Whether another script, or the common words of another language, explain this text."""
    words = _WORD.findall(text)
    letters: Counter[str] = Counter()
    for word in words:
        if not unicodedata.name(word[0], "").startswith("LATIN"):
            letters["another script"] += len(word)
            continue
        # Only Turkish makes "I" dotless.
        for language in {*_languages().get(word.lower(), ()), *_languages().get(fold(word), ())}:
            letters[language] += len(word)
    turkish = letters.pop("tr", 0)
    best = max(letters.values(), default=0)
    return best > max(1.5 * turkish, _LEAST_SHARE * sum(map(len, words)))


@cache
def _languages() -> dict[str, list[str]]:
    """For each common word, the languages that have it."""
    import wordfreq

    lists = {}
    paths = wordfreq.available_languages("small")
    for language in ["tr", *_LATIN_SCRIPT.split()]:
        # Read past wordfreq's cache, which would keep every list whole.
        ranked = chain.from_iterable(wordfreq.read_cBpack(paths[language]))
        lists[language] = list(islice(ranked, _COMMON_WORDS))
    for line in (files("ml") / "data/ocr/foreign_words.txt").read_text("utf-8").splitlines():
        if line and not line.startswith("#"):
            language, _, words = line.partition(":")
            lists[language] = words.split()
    languages: dict[str, list[str]] = {}
    for language, common in lists.items():
        for word in common:
            languages.setdefault(word, []).append(language)
    return languages
