"""Where a text names a group, or uses a watch word."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from ml.lexicon import Lexicon
from ml.lexicon.checks import read_exception, read_spelling
from ml.lexicon.matcher import Hit, Matcher, Name, word_tags
from ml.lexicon.model import per_lexicon
from ml.lexicon.syntax import Kind, Term
from ml.text import Span, fold
from ml.turkish.reading import Reading, read
from ml.turkish.suffixes import Tag, parses

_CONJUNCTIONS = frozenset(["ve", "veya", "ile", "ya", "da", "de"])
_PARTISAN = re.compile("[cç][ıiuü]")
_LIST_GAP = re.compile(r"\s*[,/–-]?\s*")


class Mention(NamedTuple):
    """A group's name with its endings."""

    group: str
    start: int
    end: int


class WatchHit(NamedTuple):
    """A watch word with its endings. `word` is the line as it stands in the lexicon."""

    word: str
    start: int
    end: int


class _Rule(NamedTuple):
    group: str
    is_exception: bool = False
    doubtful: bool = False


class _Form(NamedTuple):
    """What holds for a word however its endings are read."""

    plain: bool = False
    """It lacks a Turkish letter that the name has."""
    people: bool = False
    """It is a plural that nobody possesses."""
    nisba: bool = False
    """It ends in an -i against harmony: Arabi is "Arabı" typed plainly, or a man's name."""
    yours: bool = False
    """It needs a "your" that nobody writes: alevine is "to its flame", not "to your Alevi"."""


class _Candidate(NamedTuple):
    group: str
    span: Span
    form: _Form
    narrow: bool
    """Its line asked for a capital or for more words, which settles any doubt."""


class _Exceptions:
    """What the exception lines say about the words of one text."""

    def __init__(self, reading: Reading, hits: Iterable[Hit[_Rule]]) -> None:
        self._reading = reading
        self._barred: set[tuple[str, Span]] = set()
        self._doubted: set[tuple[str, Span]] = set()
        self._people: set[Span] = set()
        for rule, _, words in hits:
            if words[0].term.kind is Kind.GIVEN_NAME:
                self._people.add(words[-1].word)
            else:
                covered = ((rule.group, f.word) for f in words if not f.slot.context)
                (self._doubted if rule.doubtful else self._barred).update(covered)
        self._surnames = {self._stem(word) for word in self._people}

    def bar(self, candidate: _Candidate) -> bool:
        span = candidate.span
        if (candidate.group, span) in self._barred:
            return True
        if candidate.narrow or not self._surnames or self._stem(span) not in self._surnames:
            return False
        # After "Ahmet Türk", a Türk that describes no following word is the same person.
        word = fold(self._reading[span])
        return span in self._people or "'" in word or not self._reading.touching(span, 1)

    def doubt(self, candidate: _Candidate) -> bool:
        doubted = candidate.form.nisba or (candidate.group, candidate.span) in self._doubted
        return doubted and not candidate.narrow

    def _stem(self, word: Span) -> str:
        return fold(self._reading[word]).partition("'")[0]


def find_mentions(text: str, lexicon: Lexicon) -> list[Mention]:
    """The groups that a text names, in reading order."""
    reading = read(text)
    hits = list(_group_matcher(lexicon).find(reading))
    exceptions = _Exceptions(reading, (hit for hit in hits if hit.label.is_exception))
    sure: list[_Candidate] = []
    unsure: list[_Candidate] = []
    for hit in hits:
        if (candidate := _candidate(reading, hit)) and not exceptions.bar(candidate):
            (unsure if exceptions.doubt(candidate) else sure).append(candidate)
    if unsure:
        context = _Context(reading, sure, unsure)
        sure += filter(context.says_group, unsure)
    found = _longest((candidate.group, candidate.span) for candidate in sure)
    return [Mention(group, *reading.original(span)) for group, span in found]


def find_watch_words(text: str, lexicon: Lexicon) -> list[WatchHit]:
    """The watch words in a text, in reading order."""
    reading = read(text)
    found = _longest((hit.label, hit.span) for hit in _watch_matcher(lexicon).find(reading))
    return [WatchHit(word, *reading.original(span)) for word, span in found]


def name_stems(lexicon: Lexicon) -> list[tuple[str, str]]:
    """Each group's slug with each stem that names it."""
    stems = (
        (group.slug, term.stem)
        for group in lexicon.groups
        for line in map(read_spelling, group.spellings)
        for slot in line.slots
        for (term,) in slot.options
        if term.stem and not slot.context
    )
    return list(dict.fromkeys(stems))


@per_lexicon
def name_reader(lexicon: Lexicon) -> Callable[[str, str | None], Name | None]:
    """A function that reads the endings of a word, given the group that it is a mention of.

    Given no group, it knows only the words in -CI, such as Kürtçü.
    """
    stems = name_stems(lexicon)

    @lru_cache(maxsize=65_536)
    def read_name(word: str, group: str | None) -> Name | None:
        word = fold(word).split()[-1]
        if group:
            ways = frozenset(w for slug, stem in stems if slug == group for w in parses(word, stem))
            return Name(group, ways or frozenset([Tag.NONE]))
        for slug, stem in stems if _PARTISAN.search(word) else ():
            if word.startswith(stem) and (
                ways := frozenset(way for way in parses(word, stem) if Tag.PARTISAN in way)
            ):
                return Name(slug, ways)
        return None

    return read_name


@per_lexicon
def _group_matcher(lexicon: Lexicon) -> Matcher[_Rule]:
    lines = []
    for group in lexicon.groups:
        lines += [(_Rule(group.slug), read_spelling(text)) for text in group.spellings]
        exceptions = map(read_exception, group.exceptions)
        lines += [(_Rule(group.slug, True, line.doubtful), line) for line in exceptions]
    return Matcher(lines)


@per_lexicon
def _watch_matcher(lexicon: Lexicon) -> Matcher[str]:
    return Matcher((word.text, read_spelling(word.text)) for word in lexicon.watch_words)


def _candidate(reading: Reading, hit: Hit[_Rule]) -> _Candidate | None:
    rule, span, words = hit
    if rule.is_exception:
        return None
    _, term, last = next(filled for filled in words if filled.word.end == span.end)
    form, narrow = _form(term, reading[last]), len(words) > 1 or term.capital
    return _Candidate(rule.group, span, form, narrow) if narrow or not form.yours else None


@lru_cache(maxsize=65_536)
def _form(term: Term, word: str) -> _Form:
    if not term.stem:
        return _Form()
    ways = word_tags(term, word)
    return _Form(
        plain=all(Tag.ASCII in way for way in ways),
        people=any(Tag.PLURAL in way and Tag.POSSESSED not in way for way in ways),
        nisba=word[0].isupper()
        and fold(word)[len(term.stem) :] == "i"
        and all(Tag.ASCII in way for way in parses(f"{term.stem}i", term.stem)),
        yours="'" not in fold(word) and all(Tag.YOURS in way for way in ways),
    )


class _Context:
    """Decides the words that can be read both as a group's name and as an everyday word."""

    def __init__(self, reading: Reading, sure: list[_Candidate], unsure: list[_Candidate]) -> None:
        self._reading = reading
        self._names = {candidate.span for candidate in sure}
        # A text seldom uses one word in both senses.
        self._named = {candidate.group for candidate in sure}
        self._everyday = {c.group for c in unsure if reading[c.span].islower()}

    def says_group(self, candidate: _Candidate) -> bool:
        reading, span = self._reading, candidate.span
        word, named = reading[span], candidate.group in self._named
        plain = candidate.form.plain
        if plain and reading.has_turkish_letters(span):
            return False
        if self._is_listed(span, -1) or self._is_listed(span, 1):
            return True
        if word[0].islower():
            return named and reading.nearby(span)[1:].islower()
        if not word.isupper() and self._in_title(span):
            return named and plain
        if not word.isupper() and (plain or not reading.opens(span)):
            return True
        likely = candidate.form.people or "'" in fold(word)
        return named or (likely and candidate.group not in self._everyday)

    def _is_listed(self, word: Span, step: int) -> bool:
        """Whether another group stands beside it in a list, as in "Kürtler ve romanlar"."""
        reading = self._reading
        for _ in range(3):
            other = reading.neighbour(word, step)
            if not other or not _LIST_GAP.fullmatch(gap := reading.between(word, other)):
                return False
            if other in self._names:
                # With only a space between, the other name describes it: "Rus romanı".
                return bool(gap.strip()) or fold(reading[word]) in _CONJUNCTIONS
            if fold(reading[other]) not in _CONJUNCTIONS:
                return False
            word = other
        return False

    def _in_title(self, word: Span) -> bool:
        """Whether its capital belongs to a longer name: "Roman Polanski", "En İyi Roman"."""
        reading = self._reading
        before, after = reading.touching(word, -1), reading.touching(word, 1)
        if before and (reading.opens(before) or "'" in fold(reading[before])):
            before = None
        return any(other and reading[other][0].isupper() for other in (before, after))


def _longest(found: Iterable[tuple[str, Span]]) -> list[tuple[str, Span]]:
    """In reading order, without the finds that lie inside another of the same label."""
    kept = []
    reached: dict[str, int] = {}
    for label, span in sorted(found, key=lambda pair: (pair[1].start, -pair[1].end)):
        if span.start >= reached.get(label, 0):
            kept.append((label, span))
            reached[label] = span.end
    return kept
