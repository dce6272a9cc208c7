"""Which words are forms of the same word.

A reading of a word is a stem and a chain of endings, and is as rare as the two together. A word is
a form of each stem that reads it nearly as well as the best one does: "kurdu" of both kurt and
kurmak, but "rumuz" not of Rum, though it could mean "we are Rum".
"""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from math import inf
from operator import attrgetter
from typing import NamedTuple

from ml.turkish import endings
from ml.turkish.endings import Sound, begins_with_vowel
from ml.turkish.stems import Stem, derived, guessed, stems_in
from ml.turkish.suffixes import begins
from ml.turkish.words import skeleton

# On the scale of rarity, which is log10. The margins are tuned on the treebank's dev part.
_MARGIN, _MARGIN_PER_LETTER = 0.8, 0.2
_QUERY_MARGIN = 0.5
_TYPED_PLAINLY = 1.0
_SURE_ENDINGS = ("lar", "ler", "dan", "den", "tan", "ten", "nın", "nin", "nun", "nün")

Vocabulary = Callable[[str], Iterable[str]]
"""Gives the words whose skeleton begins in the given way."""


class _Reading(NamedTuple):
    stem: Stem
    rarity: float
    plain: bool
    """It supposes that the word was typed without its Turkish letters."""


def forms_among(vocabulary: Vocabulary, word: str) -> frozenset[str]:
    """The forms of a folded word, which may itself be inflected or lack its Turkish letters."""
    stems = list(_meant(word))
    if not _is_turkish(_body(word)):
        stems += _respelt(_body(word), vocabulary)
    found: set[str] = set()
    for stem in dict.fromkeys(stems):
        candidates = {form for start in _starts(stem) for form in vocabulary(start)}
        found.update(form for form in candidates if form == word or _is_form(form, stem))
    return frozenset(found)


def beginning_with(vocabulary: Vocabulary, start: str) -> frozenset[str]:
    """Like a whole word, a start that is not Turkish as it stands may lack its Turkish letters."""
    near = list(vocabulary(skeleton(start)))
    if _is_turkish(start):
        return frozenset(form for form in near if form.startswith(start))
    return frozenset(form for form in near if begins(start, form[: len(start)]) is not None)


@lru_cache(maxsize=1024)
def _meant(typed: str) -> tuple[Stem, ...]:
    """A word of the dictionary stands for itself, and any other for its likeliest stems too."""
    word = _body(typed)
    readings = _readings(word)
    if not readings:
        return (guessed(word, foreign=True), *_guessed_stems(word))
    best = min(reading.rarity for reading in readings)
    likely = [r.stem for r in readings if r.rarity <= best + _QUERY_MARGIN]
    named = [r.stem for r in readings if skeleton(word) in _citations(r.stem)]
    return tuple(named) or (*likely, guessed(word))


def _citations(stem: Stem) -> list[str]:
    return [skeleton(text) for text in ([stem.text, stem.infinitive] if stem.verb else [stem.text])]


def _guessed_stems(word: str) -> Iterator[Stem]:
    """Without a dictionary only long endings are certain: Obama is not the dative of Obam."""
    for end in range(3, len(word)):
        stem = guessed(word[:end], foreign=True)
        if word.startswith(_SURE_ENDINGS, end) and any(_read(word, skeleton(word), stem)):
            yield stem
            return


def _respelt(word: str, vocabulary: Vocabulary) -> Iterator[Stem]:
    """A name that only the archive knows with its Turkish letters."""
    for spelling in {form.partition("'")[0][: len(word)] for form in vocabulary(skeleton(word))}:
        if len(spelling) == len(word) and begins(word, spelling) and not _is_turkish(spelling):
            yield guessed(spelling, foreign=True)


def _starts(stem: Stem) -> list[str]:
    """As narrow as can be, since many words begin like a shortened stem."""
    starts: set[str] = set()
    for start, shape in stem.skeletons:
        following = ["iyor", "uyor"] if shape.state == "progressive" else [""]
        starts.update(start + more for more in ("aeiu" if shape.before_vowel else following))
    return [s for s in starts if not any(s != other and s.startswith(other) for other in starts)]


@lru_cache(maxsize=131_072)
def _is_form(written: str, stem: Stem) -> bool:
    word = _body(written)
    own = list(_read(word, skeleton(word), stem, akin_only=True))
    if own and word != written and not _may_take_apostrophe(written, own):
        return False
    if own and _is_turkish(word):
        own = [reading for reading in own if not reading.plain]
    if not own or not _readings(word):
        return bool(own)
    best = min(_readings(word), key=attrgetter("rarity"))
    return any(r.stem.text == word or r.rarity <= best.rarity + _margin(r, best) for r in own)


def _may_take_apostrophe(written: str, readings: list[_Reading]) -> bool:
    """It marks a name, or a noun within one: Bakan'ın is not of bakmak, nor Sudan'a of su."""
    bare = skeleton(written)
    return any(
        skeleton(stem.text) == skeleton(_body(written)) or any(_read(bare, bare, stem))
        for stem, _, _ in readings
        if not stem.verb
    )


def _margin(reading: _Reading, best: _Reading) -> float:
    """A letter or two may look like an ending by chance (araba), but five hardly (tarafından)."""
    return _MARGIN + _MARGIN_PER_LETTER * max(len(best.stem.text) - len(reading.stem.text), 0)


def _is_turkish(word: str) -> bool:
    """Such a word means what it says: kurt is not Kürt typed in haste."""
    return any(r.stem.common and not r.plain for r in _readings(word))


@lru_cache(maxsize=65_536)
def _readings(word: str) -> tuple[_Reading, ...]:
    bare = skeleton(word)
    found = [r for stem in dict.fromkeys(stems_in(bare)) for r in _read(word, bare, stem)]
    if any(reading.stem.common and not reading.plain for reading in found):
        return tuple(reading for reading in found if not reading.plain)
    return tuple(found)


def _read(word: str, bare: str, stem: Stem, akin_only: bool = False) -> Iterator[_Reading]:
    """The word as this stem, and as the stems made from it."""
    for start, shape in stem.skeletons:
        if not bare.startswith(start) or begins(word, shape.letters) is None:
            continue
        rest = word[len(shape.letters) :]
        if shape.before_vowel and not begins_with_vowel(rest):
            continue
        rarity = endings.rarity(bare[len(shape.letters) :], shape.state, shape.sound, True)
        if rarity < inf:
            rarity += stem.rarity + (shape.rarity if rest else 0)
            exact = word.startswith(shape.letters)
            if exact and endings.rarity(rest, shape.state, shape.sound, False) < inf:
                yield _Reading(stem, rarity, plain=False)
            else:
                yield _Reading(stem, rarity + _TYPED_PLAINLY, plain=True)
    for made in derived(stem, bare, akin_only):
        yield from _read(word, bare, made, akin_only)


def _body(word: str) -> str:
    """The word without the endings after its apostrophe, or else without the apostrophe."""
    head, apostrophe, tail = word.partition("'")
    if not apostrophe:
        return word
    tail = tail.replace("'", "")
    softened = head.endswith(tuple("bcdğ")) and begins_with_vowel(tail) and not _readings(head)
    if softened and _readings(head + tail):
        return head + tail  # Kürd'ün
    if _are_endings(skeleton(tail)):
        return head
    return _body(word.replace("'", "", 1))  # Kur'an'ı, Suriye'li


@lru_cache(maxsize=4096)
def _are_endings(tail: str) -> bool:
    """After an apostrophe they follow the sound, which the spelling may not show: ABD'nin."""
    return any(
        endings.rarity(tail, state, Sound(vowel, last), True) < inf
        for state in ("number", "case after n")
        for vowel in "aeoö"
        for last in "adt"
    )
