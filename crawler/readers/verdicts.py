"""What a label that someone else named says: hateful, not hateful, unsure or unreadable."""

import re
import tomllib
from collections.abc import Iterable, Sequence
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
    given = [(question[:100], label[:100]) for question, label in answers]
    on_hate = {question for question, label in given if _names_hate(f"{question} {label}")}
    meanings = {
        meaning
        for question, label in given
        # "None" or "Neutral" may answer another question, on violence or tone.
        if (meaning := _meaning(question, label)) != "not_hateful"
        or question in on_hate
        or not on_hate
    }
    if {"hateful", "not_hateful"} <= meanings:
        return "unsure"
    by_weight = ("unreadable", "unsure", "hateful", "not_hateful", "offensive")
    return next((_BALLOTS[meaning] for meaning in by_weight if meaning in meanings), None)


@lru_cache(maxsize=4096)
def _names_hate(label: str) -> bool:
    return not _WORDS["hate"].isdisjoint(_words(label))


@lru_cache(maxsize=4096)
def _meaning(question: str, label: str) -> str | None:
    words = _words(label)
    meaning = _MEANINGS.get(words)
    if _names_hate(label) and not meaning:
        return "unsure" if _WORDS["doubt"].intersection(words) else _stance(words)
    if meaning in ("yes", "no"):
        asked = _words(question)
        if not (_names_hate(question) or _WORDS["questions"].issuperset(asked)):
            return None
        is_denied = _stance(asked) == "not_hateful"
        return "hateful" if (meaning == "yes") != is_denied else "not_hateful"
    return meaning


def _stance(words: Sequence[str]) -> str | None:
    """The "anti" of "anti-Armenian hate" denies nothing, so such a label is not guessed at."""
    kept = ["", *(word for word in words if word not in _WORDS["fillers"]), ""]
    places = [at for at, word in enumerate(kept) if word in _WORDS["hate"]]
    if not places:
        return None
    if all(_is_denied(kept, at) for at in places):
        return "not_hateful"
    return "hateful" if (_WORDS["not_before"] | _WORDS["not_after"]).isdisjoint(kept) else None


def _is_denied(words: Sequence[str], at: int) -> bool:
    before, after = words[at - 1], words[at + 1]
    is_answer = after in _WORDS["not_before"] and not words[at + 2]  # as in "Hate: no"
    return before in _WORDS["not_before"] or after in _WORDS["not_after"] or is_answer
