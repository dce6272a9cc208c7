"""Finding many lines in one pass: scan for one word of each, then look at its neighbours."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from itertools import groupby
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from ml.lexicon.syntax import GROUP_KINDS, Kind, Line, Phrase, Slot, Term
from ml.text import Span, fold
from ml.turkish.reading import MAX_WORD_LENGTH, Reading, skeleton
from ml.turkish.suffixes import Tag, begins, parses, stem_shapes
from ml.wordlists import data_text

WINDOW = 15
"""A pattern reaches this many words from its first one."""

T = TypeVar("T")

_fold = lru_cache(maxsize=4096)(fold)


class Name(NamedTuple):
    """A word that names a group, and the ways to read its endings."""

    group: str
    tags: frozenset[Tag]


NameAt: TypeAlias = Callable[[Span], tuple[Span, Name] | None]
"""The name that begins or ends with a word, and its whole span: a name may be several words."""


class Filled(NamedTuple):
    """A word of the text in a slot of a line."""

    slot: Slot
    term: Term
    word: Span


class Hit(NamedTuple, Generic[T]):
    """A line found in a text. `words` are in reading order, and `span` leaves out context."""

    label: T
    span: Span
    words: tuple[Filled, ...]


class _Entry(NamedTuple, Generic[T]):
    label: T
    # Each side lists its slots outwards from the anchor, with whether a gap comes first.
    left: tuple[tuple[Slot, bool], ...]
    anchor: Slot
    right: tuple[tuple[Slot, bool], ...]


def word_tags(term: Term, word: str) -> frozenset[Tag]:
    """The ways to read a word of the text as a term with a stem. Empty if it is another word."""
    if term.capital and not word[0].isupper():
        return frozenset()
    word = _fold(word)
    if begins(word, term.stem[:1]) is None:
        return frozenset()
    if term.kind is Kind.NOUN or term.kind is Kind.VERB:
        ways = parses(word, term.stem, term.kind is Kind.VERB)
        return frozenset(way for way in ways if _has(term.needs, way))
    if term.kind is Kind.EXACT:
        word, stem = word.replace("'", ""), term.stem.replace("'", "")
        tag = begins(word, stem) if len(word) == len(stem) else None
    else:
        tag = begins(word, term.stem)
    return frozenset([] if tag is None else [tag])


class Matcher(Generic[T]):
    """Lines, each with a label, compiled for searching."""

    def __init__(self, lines: Iterable[tuple[T, Line]]) -> None:
        self._by_start: dict[bytes, list[tuple[_Entry[T], Phrase]]] = defaultdict(list)
        for label, line in lines:
            entry = _entry(label, line)
            for phrase in entry.anchor.options:
                shapes = stem_shapes(phrase[0].stem, phrase[0].kind is Kind.VERB)
                for start in dict.fromkeys(map(skeleton, shapes)):
                    self._by_start[start].append((entry, phrase))
        self._scan = re.compile(b" (?:%s)[^ ]*" % (_trie(sorted(self._by_start)) or b"(?!)"))
        self._entries = lru_cache(maxsize=65_536)(self._look_up)
        self._choices = lru_cache(maxsize=65_536)(_choices)

    def find(self, reading: Reading, name_at: NameAt = lambda _: None) -> Iterator[Hit[T]]:
        """Every hit. `name_at` tells which words are groups' names, for lines with [GRUP]."""
        search = _Search(reading, name_at, self._choices)
        # With a space in front, a match starts at its word's own offset.
        for match in self._scan.finditer(b" " + reading.skeleton):
            start, end = match.start(), match.end() - 1
            if end - start <= MAX_WORD_LENGTH:
                for entry, phrase in self._entries(reading.text[start:end]):
                    if hit := search.around(entry, phrase, Span(start, end)):
                        yield hit

    def _look_up(self, word: str) -> tuple[tuple[_Entry[T], Phrase], ...]:
        plain = skeleton(word)
        candidates = {
            (id(entry), id(phrase)): (entry, phrase)
            for length in range(1, len(plain) + 1)
            for entry, phrase in self._by_start.get(plain[:length], ())
        }
        return tuple(pair for pair in candidates.values() if word_tags(pair[1][0], word))


class _Search:
    """The walk from an anchor through the rest of its line, in one text."""

    def __init__(
        self,
        reading: Reading,
        name_at: NameAt,
        choices: Callable[[Slot, int, str], tuple[Phrase, ...]],
    ) -> None:
        self.reading, self.name_at, self.choices = reading, name_at, choices

    def around(self, entry: _Entry[T], phrase: Phrase, word: Span) -> Hit[T] | None:
        middle = self._spell_out(entry.anchor, phrase, word, 1)
        if not middle or not (left := self._extend(entry.left, word, -1, WINDOW + 1 - len(middle))):
            return None
        if not (right := self._extend(entry.right, middle[-1].word, 1, left[1])):
            return None
        words = (*reversed(left[0]), *middle, *right[0])
        core = [filled.word for filled in words if not filled.slot.context]
        return Hit(entry.label, Span(core[0].start, core[-1].end), words)

    def _extend(
        self, side: tuple[tuple[Slot, bool], ...], edge: Span, step: int, room: int
    ) -> tuple[list[Filled], int] | None:
        """Fill one side's slots with the nearest words that fit, and say how much room is left."""
        if not side:
            return [], room
        slot, gap = side[0]
        advance = self.reading.in_sentence if gap else self.reading.touching
        word: Span | None = edge
        for skipped in range(room if gap else min(room, 1)):
            if not (word := word and advance(word, step)):
                break
            for terms in self.choices(slot, step, self.reading[word]):
                if here := self._spell_out(slot, terms, word, step):
                    left = room - skipped - len(here)
                    if left >= 0 and (rest := self._extend(side[1:], here[-1].word, step, left)):
                        return here + rest[0], rest[1]
        return self._extend(side[1:], edge, step, room) if slot.optional else None

    def _spell_out(self, slot: Slot, terms: Phrase, first: Span, step: int) -> list[Filled]:
        """The words of a phrase whose first word has the right letters, or none."""
        if terms[0].kind in GROUP_KINDS:
            named = self.name_at(first)
            if not named or not _name_fits(terms[0], named[1].tags):
                return []
            first = named[0]
        filled = [Filled(slot, terms[0], first)]
        for term in terms[1:]:
            word = self.reading.touching(filled[-1].word, step)
            if not word or not _fits(term, self.reading[word]):
                return []
            filled.append(Filled(slot, term, word))
        return filled


@lru_cache(maxsize=4096)
def _name_fits(term: Term, ways: frozenset[Tag]) -> bool:
    return any(_has(term.needs, way) and not way & term.forbids for way in ways)


def _has(needs: Tag, way: Tag) -> bool:
    # Kürtçü is a politics, not a people, so -CI counts only where a line asks for it.
    return way & (needs | Tag.PARTISAN) == needs


def _choices(slot: Slot, step: int, word: str) -> tuple[Phrase, ...]:
    """The slot's phrases, in the order of the walk, that the word's letters allow."""
    phrases = (phrase[::step] for phrase in slot.options)
    return tuple(each for each in phrases if each[0].kind in GROUP_KINDS or _fits(each[0], word))


def _fits(term: Term, word: str) -> bool:
    if term.stem:
        return bool(word_tags(term, word))
    if term.kind is Kind.GIVEN_NAME:
        return word[0].isupper() and skeleton(word) in _given_names()
    if term.capital and not word[0].isupper():
        return False
    stems = (word[:length].rstrip("'") for length in range(2, len(word)))
    return not term.needs or any(
        word_tags(Term(Kind.NOUN, fold(s), term.needs), word) for s in stems
    )


@cache
def _given_names() -> frozenset[bytes]:
    lines = data_text("given_names.txt").splitlines()
    return frozenset(name for line in lines for name in skeleton(line.partition("#")[0]).split())


def _entry(label: T, line: Line) -> _Entry[T]:
    slots = line.slots
    # The longest word is likely the rarest, so the fewest searches start from it.
    at = max(
        (i for i, slot in enumerate(slots) if slot.is_literal and not slot.context),
        key=lambda i: min((len(phrase[0].stem) for phrase in slots[i].options), default=0),
    )
    left = tuple((slots[i], slots[i + 1].after_gap) for i in reversed(range(at)))
    return _Entry(label, left, slots[at], tuple((s, s.after_gap) for s in slots[at + 1 :]))


def _trie(starts: list[bytes]) -> bytes:
    """A regular expression for any of the sorted starts, which reads each letter once."""
    if not starts or not starts[0]:
        return b""
    branches = [
        re.escape(letter) + _trie([start[1:] for start in same])
        for letter, same in groupby(starts, key=lambda start: start[:1])
    ]
    return branches[0] if len(branches) == 1 else b"(?:%s)" % b"|".join(branches)
