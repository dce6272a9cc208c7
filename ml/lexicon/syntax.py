"""The lines that admins type, read into slots and terms. docs/turkish.md describes them."""

import re
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import NamedTuple, TypeAlias

from ml.messages import UserError
from ml.text import fold
from ml.turkish.reading import Reading, skeleton
from ml.turkish.suffixes import Tag

MAX_LINE_LENGTH = 1000
MAX_SLOTS = 10
MAX_GAPS = 2
MAX_STEM_LENGTH = 40


class Kind(IntEnum):
    """What a term stands for."""

    NOUN = auto()
    EXACT = auto()
    PREFIX = auto()
    VERB = auto()
    GROUP = auto()
    OTHER_GROUP = auto()
    PRE = auto()
    POST = auto()
    GIVEN_NAME = auto()
    ANY = auto()


GROUP_KINDS = frozenset([Kind.GROUP, Kind.OTHER_GROUP])
PATTERN_KINDS = GROUP_KINDS | {Kind.PRE, Kind.POST}

_PLACEHOLDERS = {
    **dict.fromkeys([b"grup", b"group", b"irk"], Kind.GROUP),
    **dict.fromkeys([b"diger", b"other"], Kind.OTHER_GROUP),
    **dict.fromkeys([b"once", b"pre"], Kind.PRE),
    **dict.fromkeys([b"sonra", b"post"], Kind.POST),
    **dict.fromkeys([b"ad", b"name"], Kind.GIVEN_NAME),
    **dict.fromkeys([b"kelime", b"word"], Kind.ANY),
}
_ENDINGS = {
    "l[ae]r": Tag.PLURAL,
    "s?[iu]": Tag.POSSESSED,
    "n?[iu]n": Tag.GENITIVE,
    "y?[ae]": Tag.DATIVE,
    "y?l[ae]": Tag.INSTRUMENTAL,
    "l[iu]k": Tag.ABSTRACT,
    "c[iu]": Tag.PARTISAN,
}
_LETTERS = r"[^\W\d_]+(?:'[^\W\d_]+)?"
_TERM = re.compile(
    rf"""(?P<capital>\^)?
    (?: "(?P<exact>{_LETTERS})"
      | (?P<stem>{_LETTERS})(?P<mark>[*-])
      | (?: (?P<noun>{_LETTERS}) | \[(?P<placeholder>\w+)\] ) (?P<endings>(?:\+\w+)*) \+? )""",
    re.VERBOSE,
)


class Term(NamedTuple):
    """One word of a line."""

    kind: Kind
    stem: str = ""
    needs: Tag = Tag.NONE
    capital: bool = False
    forbids: Tag = Tag.NONE
    """For a group's name: the endings that it must not have."""


Phrase: TypeAlias = tuple[Term, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Slot:
    """A place in a line, and the words that may fill it."""

    options: tuple[Phrase, ...]
    optional: bool = False
    context: bool = False
    after_gap: bool = False

    @property
    def is_literal(self) -> bool:
        """Whether a search for the line can start here."""
        return not self.optional and all(
            term.stem or term.kind in (Kind.PRE, Kind.POST) for term, *_ in self.options
        )

    def has(self, *kinds: Kind) -> bool:
        return any(term.kind in kinds for phrase in self.options for term in phrase)


@dataclass(frozen=True, slots=True)
class Line:
    """A spelling, an exception, a watch word or a pattern."""

    slots: tuple[Slot, ...]
    doubtful: bool = False

    def has(self, *kinds: Kind) -> bool:
        return any(slot.has(*kinds) for slot in self.slots)


def parse(text: str) -> Line:
    """Read a line, or say what is wrong with it."""
    if len(text) > MAX_LINE_LENGTH:
        raise UserError("The line has over 1,000 characters. Split it into several.")
    tidy = re.sub("[“”]", '"', fold(Reading(text).text)).replace("…", "...").strip()
    tidy = re.sub(r"\s*/\s*", "/", tidy).replace("...", " ... ")
    words = re.sub(r"(?<=\w)-(?=\w)", " ", tidy).removesuffix("?").split()
    if not words:
        raise UserError("The line is empty. Type a word.")
    gaps = [i for i, word in enumerate(words) if word == "..."]
    if len(words) - len(gaps) > MAX_SLOTS or len(gaps) > MAX_GAPS:
        raise UserError("“%(line)s” is too long. Use at most ten words and two gaps.", line=text)
    slots = [
        _slot(word, after_gap=i - 1 in gaps, last=all(t[0] == "(" for t in words[i + 1 :]))
        for i, word in enumerate(words)
        if i not in gaps
    ]
    if 0 in gaps or len(words) - 1 in gaps or any(s.optional and s.after_gap for s in slots):
        raise UserError(
            "In “%(line)s”, put the three dots between two words that must be there.", line=text
        )
    return Line(tuple(slots), doubtful=tidy.endswith("?"))


def _slot(word: str, after_gap: bool, last: bool) -> Slot:
    brackets = word[0] + word[-1]
    inner = word[1:-1] if brackets in ("()", "{}") else word
    terms = [_term(part, word) for part in inner.split("/")]
    return Slot(
        tuple((term if last else uninflected(term),) for term in terms),
        optional=brackets == "()",
        context=brackets == "{}",
        after_gap=after_gap,
    )


def uninflected(term: Term) -> Term:
    """The term as it stands inside a phrase: Turkish puts the endings on the last word."""
    if term.needs:
        return term
    if term.kind in GROUP_KINDS:
        return term._replace(forbids=~(Tag.PLURAL | Tag.ASCII))
    return term._replace(kind=Kind.EXACT) if term.kind is Kind.NOUN else term


def _term(part: str, word: str) -> Term:
    match = _TERM.fullmatch(part)
    stem = (match["exact"] or match["stem"] or match["noun"] or "") if match else ""
    if not match or b" " in skeleton(stem) or len(stem) > MAX_STEM_LENGTH:
        raise UserError(
            "“%(word)s” can't be read. Type words in Turkish letters, with / between alternatives.",
            word=word[:60],
        )
    if match["mark"] == "*" and len(stem) < 3:
        raise UserError("“%(word)s” would match too much. Type three letters or more.", word=part)
    kind = {"*": Kind.PREFIX, "-": Kind.VERB}.get(match["mark"], Kind.NOUN)
    if match["exact"]:
        kind = Kind.EXACT
    elif match["placeholder"]:
        kind = _placeholder(match["placeholder"])
    needs = Tag.NONE
    for ending in (match["endings"] or "").split("+")[1:]:
        needs |= _ending(ending)
    return Term(kind, stem, needs, capital=bool(match["capital"]))


def _placeholder(name: str) -> Kind:
    if kind := _PLACEHOLDERS.get(skeleton(name)):
        return kind
    raise UserError(
        "[%(name)s] is unknown. Use [GRUP], [DİĞER], [ÖNCE], [SONRA], [AD] or [KELİME].", name=name
    )


def _ending(ending: str) -> Tag:
    for shapes, tag in _ENDINGS.items():
        if re.fullmatch(shapes, skeleton(ending).decode()):
            return tag
    raise UserError(
        "The ending +%(ending)s is unknown. Use +lar, +ı, +ın, +a, +la, +lık or +cı.", ending=ending
    )
