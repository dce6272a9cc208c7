"""What each sort of line may hold. A line that passes its check can be searched for."""

from dataclasses import replace
from math import prod

from ml.lexicon.model import MAX_DEGREE, Pattern
from ml.lexicon.syntax import PATTERN_KINDS, Kind, Line, Slot, Term, parse, uninflected
from ml.messages import UserError
from ml.turkish.suffixes import Tag

_NAME = Term(Kind.GROUP)
_MAX_PHRASES = 200


def check_spelling(line: str) -> None:
    """Raise a `UserError` unless this can be a group's spelling."""
    read_spelling(line)


def check_exception(line: str) -> None:
    """Raise a `UserError` unless this can be a group's exception."""
    read_exception(line)


def check_watch_word(line: str) -> None:
    """Raise a `UserError` unless this can be a watch word."""
    read_spelling(line)


def check_pattern(pattern: Pattern) -> None:
    """Raise a `UserError` unless the pattern's line, degree and groups fit its family."""
    read_pattern(pattern)


def read_exception(text: str) -> Line:
    line = _searchable(parse(text), text)
    if line.has(*PATTERN_KINDS):
        raise UserError(
            "Only patterns use [GRUP], [DİĞER], [ÖNCE] or [SONRA]. Take it out of “%(line)s”.",
            line=text,
        )
    return line


def read_spelling(text: str) -> Line:
    """Read a spelling or a watch word."""
    return _certain(read_exception(text), text)


def read_pattern(pattern: Pattern) -> Line:
    """Read a pattern, with the group's name in its place if the family implies one."""
    text, family = pattern.text, pattern.family
    if not 1 <= pattern.degree <= MAX_DEGREE[family]:
        raise UserError("Give this pattern a degree from 1 to %(most)s.", most=MAX_DEGREE[family])
    line = _searchable(_certain(parse(text), text), text)
    names = [slot for slot in line.slots if slot.has(Kind.GROUP)]
    if len(names) > 1 or any(
        slot.optional or any(term.kind is not Kind.GROUP for (term,) in slot.options)
        for slot in names
    ):
        raise UserError(
            "In “%(line)s”, let [GRUP] stand once and alone. A second group is [DİĞER].", line=text
        )
    if family in ("pre", "post"):
        return _beside_name(line, pattern)
    if family == "specific" and not pattern.groups:
        raise UserError("Choose the groups that “%(line)s” is about.", line=text)
    if family == "agnostic" and not names:
        raise UserError("Write [GRUP] where the group's name stands in “%(line)s”.", line=text)
    return line


def _beside_name(line: Line, pattern: Pattern) -> Line:
    slots, before = list(line.slots), pattern.family == "pre"
    if not line.has(Kind.GROUP):
        if before:
            options = tuple((uninflected(term),) for (term,) in slots[-1].options)
            slots[-1:] = [replace(slots[-1], options=options), Slot(((_NAME,),))]
        else:
            slots.insert(0, _name_before(slots[-1]))
    name, *words = slots[::-1] if before else slots
    if (
        not name.has(Kind.GROUP)
        or any(slot.after_gap for slot in slots)
        or not all(term.stem for slot in words for (term,) in slot.options)
    ):
        raise UserError(
            "In “%(line)s”, type only the words that touch the group's name.", line=pattern.text
        )
    if prod(len(slot.options) for slot in words) > _MAX_PHRASES:
        raise UserError("“%(line)s” has too many alternatives. Split it up.", line=pattern.text)
    return Line(tuple(slots))


def _name_before(head: Slot) -> Slot:
    """A compound takes the singular: "Kürtler terörü lanetledi" has no "Kürt terörü" in it."""
    compound = all(Tag.POSSESSED in term.needs for (term,) in head.options)
    bare = Term(Kind.GROUP, forbids=~Tag.ASCII) if compound else uninflected(_NAME)
    return Slot(((bare,), (Term(Kind.GROUP, needs=Tag.PLURAL | Tag.GENITIVE),)))


def _searchable(line: Line, text: str) -> Line:
    if not any(slot.is_literal and not slot.context for slot in line.slots):
        raise UserError("“%(line)s” needs a word outside brackets. Add one.", line=text)
    return line


def _certain(line: Line, text: str) -> Line:
    if line.doubtful:
        raise UserError("Only an exception ends in “?”. Remove it from “%(line)s”.", line=text)
    return line
