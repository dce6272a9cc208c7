"""How rare a chain of endings is, if it is one. `ml/data/endings.toml` has the figures."""

import tomllib
from collections import defaultdict
from functools import cache, lru_cache
from math import inf
from typing import Any, NamedTuple

from ml.turkish.suffixes import END, GRAMMAR, VOWELS, last_vowel, spell
from ml.turkish.words import skeleton
from ml.wordlists import data_text

_VOICELESS = "çfhkpsşt"


class Sound(NamedTuple):
    """What an ending has to agree with."""

    vowel: str
    last: str
    """The last letter's kind: "a" for any vowel, "t" if it is voiceless, and else "d"."""

    def after(self, letters: str) -> "Sound":
        if not letters:
            return self
        return Sound(last_vowel(letters, self.vowel), _kind(letters[-1]))


class _Move(NamedTuple):
    letters: str
    rarity: float
    state: str
    sound: Sound


@cache
def data() -> dict[str, Any]:
    return tomllib.loads(data_text("endings.toml"))


def sound_of(letters: str, vowel: str) -> Sound:
    return Sound(vowel, _kind(letters[-1]))


@lru_cache(maxsize=131_072)
def rarity(endings: str, state: str, sound: Sound, plain: bool) -> float:
    """Infinite if they can't follow here. `plain` endings are given as a skeleton."""
    if state == END:
        return inf if endings else 0
    moves, least = _moves(state, sound, plain), inf
    for move in moves[""] + (moves.get(endings[0], []) if endings else []):
        if endings.startswith(move.letters):
            rest = endings[len(move.letters) :]
            if not move.letters or may_end(move.letters, rest):
                least = min(least, move.rarity + rarity(rest, move.state, move.sound, plain))
    return least


def may_end(ending: str, rest: str) -> bool:
    """An ending's k softens before a vowel, and only there."""
    return ending[-1] not in "kğg" or (ending[-1] != "k") == begins_with_vowel(rest)


def begins_with_vowel(letters: str) -> bool:
    return bool(letters) and letters[0] in VOWELS


@cache
def spellings(template: str, sound: Sound) -> list[str]:
    """A suffix as it is written after this sound."""
    wrong = ("d", "c") if sound.last == "t" else ("t", "ç")
    spelt = spell(template, sound.vowel, after_vowel=sound.last == "a")
    return [letters for letters in spelt if template == "t" or not letters.startswith(wrong)]


def _kind(letter: str) -> str:
    return "a" if letter in VOWELS else "t" if letter in _VOICELESS else "d"


@cache
def _moves(state: str, sound: Sound, plain: bool) -> dict[str, list[_Move]]:
    """By their first letter."""
    moves: dict[str, list[_Move]] = {"": []}
    for template, cost, target in _grammar()[state]:
        for letters in spellings(template, sound):
            typed = skeleton(letters) if plain else letters
            moves.setdefault(typed[:1], []).append(_Move(typed, cost, target, sound.after(letters)))
    return moves


@cache
def _grammar() -> dict[str, list[tuple[str, float, str]]]:
    grammar: dict[str, list[tuple[str, float, str]]] = defaultdict(list)
    rarities = data()["rarity"]
    for state in GRAMMAR.keys() - {"noun", "verb"}:  # those serve the lexicon's patterns
        for templates, _, target in GRAMMAR[state]:
            for template in templates.split():
                cost = rarities.get(state, {}).get(template, rarities["otherwise"])
                grammar[state].append(
                    ("", 0, target) if template == "-" else (template, cost, target)
                )
    for state, moves in data()["moves"].items():
        for templates, cost, target in moves:
            grammar[state] += [(each.strip("-"), cost, target) for each in templates.split()]
    return grammar
