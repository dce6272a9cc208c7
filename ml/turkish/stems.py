"""Stems and the shapes that they take, from Zemberek's dictionary but without its slow start."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from math import log10
from typing import NamedTuple

from ml.text import fold
from ml.turkish import endings, zemberek
from ml.turkish.endings import Sound, begins_with_vowel, sound_of, spellings
from ml.turkish.suffixes import END, SOFT, VOWELS, last_vowel
from ml.turkish.words import skeleton

_FRONTED = dict(zip("aeıioöuü", "eeiiööüü", strict=True))
_HIGH = "ıiuü"
_UNLISTED = 6.7
"""The rarity of a word that wordfreq's list lacks. The list ends at one in a million."""

# On the scale of the endings: how much rarer, in log10.
_VERB_PER_INFINITIVE = 1.5
_DERIVED = 2.0
_ODD = 1.5
_NAME_WITHOUT_APOSTROPHE = 0.5


class Shape(NamedTuple):
    """One way in which a stem stands at the start of a word."""

    letters: str
    sound: Sound
    state: str
    before_vowel: bool = False
    """Such as kitab- and şehr-."""
    rarity: float = 0
    """What it adds if an ending follows."""


@dataclass(eq=False)
class Stem:
    text: str
    verb: bool
    shapes: tuple[Shape, ...]
    common: bool = False
    """The dictionary has it as more than a name."""
    base: "Stem | None" = None

    @property
    def infinitive(self) -> str:
        return self.text + spellings("mAk", self.shapes[0].sound)[0]

    @cached_property
    def rarity(self) -> float:
        """Minus the log10 of its share of all words."""
        share = _frequencies().get(self.infinitive if self.verb else self.text)
        own = (-log10(share) if share else _UNLISTED) - self.verb * _VERB_PER_INFINITIVE
        return self.base.rarity + _DERIVED if self.base and not share else own

    @cached_property
    def skeletons(self) -> list[tuple[str, Shape]]:
        return [(skeleton(shape.letters), shape) for shape in self.shapes]

    @cached_property
    def derivations(self) -> list[tuple[str, "_Derivation"]]:
        """The stems that it could make, by the skeleton that all their shapes begin with."""
        return [(skeleton(made.text[:-1]), made) for made in _derivations(self)]


class _Derivation(NamedTuple):
    text: str
    verb: bool
    base: Stem
    akin: bool
    """Whoever looks for the base wants this too."""


class _Entry(NamedTuple):
    root: str
    kind: str
    subkind: str
    flags: str


def stems_in(bare: str) -> Iterator[Stem]:
    """The dictionary's stems that a word with this skeleton might begin with."""
    index = _dictionary().by_shape
    for end in range(1, len(bare) + 1):
        for text in index.get(bare[:end], "").split():
            yield from listed(text)


def derived(stem: Stem, bare: str, akin_only: bool) -> Iterator[Stem]:
    """The stems made from it that a word with this skeleton might begin with."""
    for start, derivation in stem.derivations:
        if bare.startswith(start) and (derivation.akin or not akin_only):
            yield _made(derivation)


@lru_cache(maxsize=65_536)
def listed(text: str) -> tuple[Stem, ...]:
    """The dictionary's noun and verb of this spelling. A noun is any word that is no verb."""
    entries = [_entry(line) for line in _dictionary().lines.get(text, "").splitlines()]
    stems = []
    for verb in (False, True):
        alike = [entry for entry in entries if (entry.kind == "Verb") == verb]
        common = [entry for entry in alike if entry.subkind not in ("Prop", "Abbrv")]
        # A name's ways would blur those of the common noun: At makes no "adı" of "at".
        chosen = common if any(e.kind in ("Noun", "Adj") for e in common) else alike
        shapes = [shape for entry in chosen for shape in _shapes(entry)]
        if shapes:
            irregular = list(_irregular(text, verb))
            regular = [s for s in shapes if all(s.letters != own.letters for own in irregular)]
            unique = tuple(dict.fromkeys(regular + irregular))
            stems.append(Stem(text, verb, unique, common=bool(common)))
    return tuple(stems)


@lru_cache(maxsize=4096)
def guessed(text: str, foreign: bool = False) -> Stem:
    """A noun that no dictionary has. A foreign one may sound otherwise than it is spelt."""
    shapes = list(_shapes(_Entry(text, "Noun", "None", "Voicing")))
    if foreign:
        shapes += [Shape(text, Sound(v, last), "number") for v in "aeoö" for last in "adt"]
    return Stem(text, False, tuple(shapes))


@lru_cache(maxsize=16_384)
def _made(derivation: _Derivation) -> Stem:
    text, verb, base, _ = derivation
    flags = "Voicing" if text.endswith("k") else ""
    shapes = _shapes(_Entry(text, "Verb" if verb else "Noun", "None", flags))
    return Stem(text, verb, tuple(shapes), common=base.common, base=base)


def _derivations(stem: Stem) -> Iterator[_Derivation]:
    if stem.verb:
        last, long = stem.text[-1], len(stem.text) > 3
        for text in _attached(stem, "(I)n (I)nIl" if last in f"{VOWELS}l" else "Il"):
            yield _Derivation(text, True, stem, akin=True)
        # A causative is a verb of its own if the dictionary has it: öldürmek, but not yaptırmak.
        for text in _attached(stem, "t" if last in f"{VOWELS}rl" and long else "DIr"):
            yield _Derivation(text, True, stem, akin=not any(s.verb for s in listed(text)))
        others = [("(y)IcI", False, False)]
    else:
        # Yahudilik and ırkçılık are about Yahudi and ırkçı, as gözlük is not about göz.
        people = not stem.common or skeleton(stem.text).endswith(("ci", "cu"))
        people = people or stem.text in endings.data()["peoples"]
        others = [("lIk", False, people), ("lI CI sIz", False, False), ("lAş lAn lA", True, False)]
    for templates, verb, akin in others:
        yield from (_Derivation(text, verb, stem, akin) for text in _attached(stem, templates))


def _attached(stem: Stem, templates: str) -> list[str]:
    made = {
        shape.letters + suffix
        for shape in stem.shapes
        if shape.state != END and len(stem.text) > 1
        for template in templates.split()
        for suffix in spellings(template, shape.sound)
        if shape.letters == stem.text or (shape.before_vowel and begins_with_vowel(suffix))
    }
    return sorted(made)


def _shapes(entry: _Entry) -> Iterator[Shape]:
    root, kind, subkind, flags = entry
    vowel = last_vowel(root, "e")
    vowel = _FRONTED[vowel] if "InverseHarmony" in flags else vowel
    state, rarity = ("verb" if kind == "Verb" else "number"), 0.0
    if kind in ("Conj", "Det", "Interj", "Dup", "Punc"):
        state = END
    elif kind in ("Adv", "Postp") or subkind == "Abbrv":
        rarity = _ODD
    elif subkind == "Prop":
        rarity = _NAME_WITHOUT_APOSTROPHE
    yield Shape(root, sound_of(root, vowel), state, rarity=rarity)
    possessed = "CompoundP3sg" in flags or "NounConsInsert_n" in flags or kind == "Pron"
    if possessed and root[-1] in _HIGH:  # zeytinyağına, kendine
        yield Shape(root, sound_of(root, vowel), "case after n", rarity=rarity)
    for letters in _changed(entry):
        if kind == "Verb" and root[-1] in "ae":
            yield Shape(letters, sound_of(letters, last_vowel(letters, "e")), "progressive")
        else:
            yield Shape(letters, sound_of(letters, vowel), state, True, rarity * 2)
    if kind == "Verb" and root[-1] in _HIGH:
        yield Shape(root[:-1], sound_of(root[:-1], vowel), "progressive")


def _changed(entry: _Entry) -> list[str]:
    """The stem before a vowel: kitab-, hakk-, şehr-, and the ar- of arıyor."""
    root, kind, subkind, flags = entry
    if kind == "Verb" and root[-1] in "ae":
        return [root[:-1]]
    letters = root[:-2] + root[-1] if "LastVowelDrop" in flags else root
    # The dictionary has names as they are written before an apostrophe, but Kürt makes Kürdün.
    softens = "Voicing" in flags.split() or subkind == "Prop"
    lasts = {**SOFT, "g": "ğ"}.get(root[-1], root[-1]) if softens else root[-1]
    changed = [letters[:-1] + last * (2 if "Doubling" in flags else 1) for last in lasts]
    return [shape for shape in changed if shape != root]


def _irregular(text: str, verb: bool) -> Iterator[Shape]:
    shapes = endings.data()["irregular"]["verbs" if verb else "nouns"].get(text, {})
    for letters, state in shapes.items():
        yield Shape(letters, sound_of(letters, last_vowel(letters, "e")), state)
    if not verb and (head := _dictionary().compounds.get(text)):
        yield Shape(head, sound_of(head, last_vowel(head, "e")), "number")


def _entry(line: str) -> _Entry:
    _, _, root, kind, subkind, _, _, _, flags = line.split("\t")
    return _Entry(root, kind, subkind, flags)


class _Dictionary(NamedTuple):
    """Only strings, which load quickly and are no work for the garbage collector."""

    lines: dict[str, str]
    by_shape: dict[str, str]
    compounds: dict[str, str]
    """The stem without its own possessive: zeytinyağ-, for zeytinyağları."""


@cache
def _dictionary() -> _Dictionary:
    lines: dict[str, str] = {}
    compounds, shapes = {}, []
    for line in zemberek.resource("lexicon.csv").read_text(encoding="utf-8").splitlines():
        _, _, root, kind, subkind, _, _, reference, flags = line.split("\t")
        if "Dummy" in flags:
            compounds[fold(reference.partition("_")[0])] = root
        elif root.isalpha() and (len(root) > 1 or root == "o"):
            lines[root] = f"{lines.get(root, '')}{line}\n"
            if root[-1] in "pçtkg" or "Drop" in flags or "Doubling" in flags:
                shapes += [(shape, root) for shape in _changed(_Entry(root, kind, subkind, flags))]
    shapes += [(root, root) for root in lines] + [(head, root) for root, head in compounds.items()]
    for stems in endings.data()["irregular"].values():
        shapes += [(shape, root) for root, irregular in stems.items() for shape in irregular]
    by_shape: dict[str, str] = {}
    keys = skeleton("\n".join(shape for shape, _ in shapes)).split("\n")
    for key, (_, root) in zip(keys, shapes, strict=True):
        by_shape[key] = f"{by_shape[key]} {root}" if key in by_shape else root
    return _Dictionary(lines, by_shape, compounds)


@cache
def _frequencies() -> dict[str, float]:
    import wordfreq

    return wordfreq.get_frequency_dict("tr")
