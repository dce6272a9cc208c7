"""What a label that someone else named says: hateful, not hateful, unsure or unreadable."""

import re
import tomllib
from collections.abc import Iterable
from functools import lru_cache
from importlib.resources import files

from crawler.records import Ballot
from ml.text import ascii_fold, normalize

_CAMEL_HUMP = re.compile("(?<=[a-zçğıöşü])(?=[A-ZÇĞİÖŞÜ])")
_BALLOTS: dict[str, Ballot] = {
    "hateful": True,
    "not_hateful": False,
    "offensive": False,
    "unsure": "unsure",
    "unreadable": "unreadable",
}


def _words(label: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", ascii_fold(_CAMEL_HUMP.sub(" ", normalize(label)))))


_DATA = tomllib.loads((files("crawler") / "data" / "labels.toml").read_text(encoding="utf-8"))
_MEANINGS: dict[tuple[str, ...], str] = {
    _words(label): meaning for meaning, labels in _DATA["labels"].items() for label in labels
}
_WORDS = {kind: set(map(ascii_fold, words)) for kind, words in _DATA["words"].items()}


def ballot_of(label: str) -> Ballot:
    """None if the label says nothing of hate."""
    return verdict_of([("label", label)])


def verdict_of(answers: Iterable[tuple[str, str]]) -> Ballot:
    """One coder's verdict, from each (question, label) that they chose."""
    meanings = {_meaning(question[:100], label[:100]) for question, label in answers}
    if {"hateful", "not_hateful"} <= meanings:
        return "unsure"
    by_weight = ("unreadable", "unsure", "hateful", "not_hateful", "offensive")
    return next((_BALLOTS[meaning] for meaning in by_weight if meaning in meanings), None)


@lru_cache(maxsize=4096)
def _meaning(question: str, label: str) -> str | None:
    words, asked = _words(label), set(_words(question))
    meaning = _MEANINGS.get(words)
    if _WORDS["hate"].intersection(words) and not meaning:
        if _WORDS["doubt"].intersection(words):
            return "unsure"
        return "not_hateful" if _WORDS["negation"].intersection(words) else "hateful"
    if meaning in ("yes", "no"):
        if not (asked & _WORDS["hate"] or asked <= _WORDS["questions"]):
            return None
        return "hateful" if meaning == "yes" else "not_hateful"
    return meaning
