"""Which endings a Turkish stem takes: enough grammar to tell Kürdün from kürtaj.

In a suffix, A stands for a or e, I for ı, i, u or ü, D for d or t, C for c or ç, and K for k or ğ.
A letter in brackets appears only where it keeps two vowels, or two consonants, apart.
"""

from collections.abc import Iterator
from enum import IntFlag, auto
from functools import cache, lru_cache
from itertools import product


class Tag(IntFlag):
    """What the endings of a word say."""

    NONE = 0
    PLURAL = auto()
    POSSESSED = auto()  # his, her or their: also the head of a compound, as in "Rum oyunu"
    YOURS = auto()  # the bare -n of "your" before another ending
    GENITIVE = auto()
    DATIVE = auto()
    INSTRUMENTAL = auto()
    OTHER = auto()  # any other case, person or tense
    ABSTRACT = auto()  # -lIk
    PARTISAN = auto()  # -CI
    ASCII = auto()  # typed without a Turkish letter that belongs in it


VOWELS = "aeıioöuü"
_HIGH = dict(zip(VOWELS, "ıiıiuüuü", strict=True))
_LOW = dict(zip(VOWELS, "aeaeaeae", strict=True))
SOFT = {"p": "b", "ç": "c", "t": "d", "k": "ğg"}
_EITHER = {"D": "dt", "C": "cç", "K": "kğ"}
# A capital I folds to ı, so "ERMENI" has an ı where an i belongs.
_TYPED_AS = dict(zip("çğıöşüi", "cgiosuı", strict=True))

END, _ANYTHING = "end", "anything"
_PERSON = "(y)Im sIn (y)Iz sInIz"

# State: (suffixes, their tag, next state). "-" is no suffix.
GRAMMAR: dict[str, list[tuple[str, Tag, str]]] = {
    "noun": [
        ("-", Tag.NONE, "number"),
        ("lIK", Tag.ABSTRACT, "number"),
        ("CI", Tag.PARTISAN, "number"),
        ("sIz CAğIz", Tag.OTHER, "number"),
        ("lAş sIzlAş", Tag.OTHER, _ANYTHING),
    ],
    "number": [
        ("-", Tag.NONE, "possessor"),
        ("lAr", Tag.PLURAL, "possessor"),
        ("lArCA", Tag.PLURAL | Tag.OTHER, END),
    ],
    "possessor": [
        ("-", Tag.NONE, "case"),
        ("(I)m (I)mIz (I)nIz In", Tag.OTHER, "case"),
        ("(I)n", Tag.OTHER, END),
        ("(I)n", Tag.YOURS, "case"),
        ("(s)I", Tag.POSSESSED, "case after n"),
    ],
    "case": [
        ("-", Tag.NONE, "predicate"),
        ("(y)I", Tag.OTHER, "clitic"),
        ("(y)A", Tag.DATIVE, "predicate"),
        ("DAn", Tag.OTHER, "predicate"),
        ("DA", Tag.OTHER, "relative"),
        ("(n)In", Tag.GENITIVE, "relative"),
        ("(y)lA", Tag.INSTRUMENTAL, "predicate"),
    ],
    "case after n": [
        ("-", Tag.NONE, "predicate"),
        ("nI nCA", Tag.OTHER, "clitic"),
        ("nA", Tag.DATIVE, "predicate"),
        ("nDAn", Tag.OTHER, "predicate"),
        ("nDA", Tag.OTHER, "relative"),
        ("nIn", Tag.GENITIVE, "relative"),
        ("ylA", Tag.INSTRUMENTAL, "predicate"),
    ],
    "relative": [
        ("-", Tag.NONE, "predicate"),
        ("ki", Tag.OTHER, "case after n"),
        ("kiler", Tag.OTHER, "case"),
    ],
    "predicate": [
        ("-", Tag.NONE, "copula"),
        ("mI", Tag.OTHER, "copula"),
    ],
    "copula": [
        ("-", Tag.NONE, "person"),
        ("(y)mIş", Tag.OTHER, "person"),
        ("(y)mIşlAr (y)mIşlArdIr (y)mIşCAsInA (y)ken", Tag.OTHER, END),
        ("(y)DI (y)sA (y)DIysA (y)mIşsA", Tag.OTHER, "short person"),
    ],
    "person": [
        ("-", Tag.NONE, "clitic"),
        (_PERSON, Tag.OTHER, "clitic"),
        ("DIr DIrlAr (y)ImDIr sInDIr (y)IzDIr sInIzDIr", Tag.OTHER, END),
    ],
    "short person": [("- m n k nIz lAr", Tag.NONE, END)],
    # "de" is a word of its own, but is often typed onto the one before.
    "clitic": [("-", Tag.NONE, END), ("dA", Tag.OTHER, END)],
    # Active and affirmative: "öldürüldü" and "öldürmedi" say something else than "öldürdü".
    "verb": [
        ("-", Tag.NONE, END),
        ("DI mIş Iyor yor (y)AcAK (y)An (y)Ip (y)ArAk (y)Abil (y)IncA", Tag.NONE, _ANYTHING),
        ("mAk mAsI mAlArI mAyA mAyI mAlI sIn sA", Tag.NONE, _ANYTHING),
        ("(I)r Ar", Tag.NONE, "copula"),
        ("(I)rlAr ArlAr", Tag.NONE, "copula"),
    ],
}


def stem_shapes(stem: str, verb: bool = False) -> list[str]:
    """Every way in which the stem may stand at the start of a word."""
    shapes = [stem, *(stem[:-1] + soft for soft in SOFT.get(stem[-1], ""))]
    if verb and stem[-1] in "ae":
        shapes.append(stem[:-1])  # uğra-, uğruyor
    if stem[-2:] in ("lı", "li", "lu", "lü"):
        shapes.append(f"{stem[:-2]}'{stem[-2:]}")  # Suriye'li
    if "'" in stem:
        shapes.append(stem.replace("'", ""))
    return [shape for shape in shapes if len(shape) > 1 or shape == stem]


_NO_WAY = frozenset[Tag]()
"""Most cached results are empty, and would each be work for the garbage collector."""


@lru_cache(maxsize=65_536)
def parses(word: str, stem: str, verb: bool = False) -> frozenset[Tag]:
    """Each way to read a folded word as this stem with endings. Empty if there is none."""
    found: set[Tag] = set()
    for shape in stem_shapes(stem, verb):
        if (tag := begins(word, shape)) is None:
            continue
        rest = word[len(shape) :]
        if shape[-1] != stem[-1] and rest.lstrip("'")[:1] not in tuple(VOWELS):
            continue
        # An apostrophe leaves no doubt where the stem ends, so a slip in harmony is forgiven.
        for vowel in "aeoö" if rest.startswith("'") else _harmonies(shape):
            endings = _follow("verb" if verb else "noun", rest, vowel, shape[-1] in VOWELS)
            found.update(tag | more for more in endings)
    return frozenset(found) or _NO_WAY


def begins(word: str, letters: str) -> Tag | None:
    """None unless the word begins with these letters, typed with or without their accents."""
    if word.startswith(letters):
        return Tag.NONE
    pairs = zip(word, letters, strict=False)
    if len(word) >= len(letters) and all(a == b or a == _TYPED_AS.get(b) for a, b in pairs):
        return Tag.ASCII
    return None


def _harmonies(stem: str) -> str:
    """The vowels that the first ending may agree with."""
    if stem.endswith(("al", "ol")):
        return "ae" if stem[-2] == "a" else "oö"  # loans: işgali, kontrolü
    return last_vowel(stem, "e")  # letters are spelt out with an e: STK'ler


def last_vowel(letters: str, default: str) -> str:
    return next((letter for letter in reversed(letters) if letter in VOWELS), default)


@lru_cache(maxsize=65_536)
def _follow(state: str, rest: str, vowel: str, after_vowel: bool) -> frozenset[Tag]:
    if state in (_ANYTHING, END):
        return frozenset([Tag.NONE] if state == _ANYTHING or not rest else [])
    rest = rest.removeprefix("'")
    found: set[Tag] = set()
    for suffix, tag, target in _moves(state, vowel, after_vowel, rest[:1]):
        if (typed := begins(rest, suffix)) is not None:
            open_end = suffix[-1] in VOWELS if suffix else after_vowel
            endings = _follow(target, rest[len(suffix) :], last_vowel(suffix, vowel), open_end)
            found.update(tag | typed | more for more in endings)
    return frozenset(found) or _NO_WAY


@lru_cache(maxsize=16_384)
def _moves(state: str, vowel: str, after_vowel: bool, letter: str) -> list[tuple[str, Tag, str]]:
    """The suffixes that may come next and begin with this letter, or are empty."""
    moves = _all_moves(state, vowel, after_vowel)
    return [move for move in moves if begins(letter, move[0][:1]) is not None]


@cache
def _all_moves(state: str, vowel: str, after_vowel: bool) -> list[tuple[str, Tag, str]]:
    return [
        (suffix, tag, target)
        for templates, tag, target in GRAMMAR[state]
        for template in templates.split()
        for suffix in spell(template.strip("-"), vowel, after_vowel)
    ]


def spell(template: str, vowel: str, after_vowel: bool) -> Iterator[str]:
    if template.startswith("("):
        needed = after_vowel != (template[1] == "I")
        template = (template[1] if needed else "") + template[3:]
    if after_vowel and template.startswith(("A", "I")):
        return
    letters = []
    for symbol in template:
        letter = _LOW[vowel] if symbol == "A" else _HIGH[vowel] if symbol == "I" else symbol
        vowel = last_vowel(letter, vowel)
        letters.append(_EITHER.get(letter, letter))
    yield from map("".join, product(*letters))
