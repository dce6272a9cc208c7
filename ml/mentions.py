"""Where a text names a group, or uses a watch word."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from ml.lexicon import Lexicon
from ml.lexicon.checks import read_exception, read_spelling
from ml.lexicon.matcher import Hit, Matcher, Name, word_tags
from ml.lexicon.model import per_lexicon
from ml.lexicon.syntax import Kind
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


class _Candidate(NamedTuple):
    group: str
    span: Span
    narrow: bool
    """Its line asked for a capital or for context, which settles any doubt."""
    tags: frozenset[Tag]


def find_mentions(text: str, lexicon: Lexicon) -> list[Mention]:
    """The groups that a text names, in reading order."""
    reading = read(text)
    hits = list(_group_matcher(lexicon).find(reading))
    if not hits:
        return []
    barred, doubted, surnames = _exceptions(reading, hits)
    sure: list[_Candidate] = []
    unsure: list[_Candidate] = []
    for candidate in _candidates(reading, hits):
        key = candidate.group, candidate.span.start
        if key not in barred and not _is_surname(reading, candidate, surnames):
            (unsure if key in doubted and not candidate.narrow else sure).append(candidate)
    if unsure:
        groups, spans = {c.group for c in sure}, {c.span for c in sure}
        sure += [c for c in unsure if _context_says_group(reading, c, groups, spans)]
    found = _longest((c.group, c.span) for c in sure)
    return [Mention(group, *reading.original(span)) for group, span in found]


def find_watch_words(text: str, lexicon: Lexicon) -> list[WatchHit]:
    """The watch words in a text, in reading order."""
    reading = read(text)
    found = _longest((hit.label, hit.span) for hit in _watch_matcher(lexicon).find(reading))
    return [WatchHit(word, *reading.original(span)) for word, span in found]


@per_lexicon
def name_reader(lexicon: Lexicon) -> Callable[[str, str | None], Name | None]:
    """A function that reads the endings of a word, given the group that it is a mention of.

    Given no group, it knows only the words in -CI, such as Kürtçü.
    """
    stems = {
        (group.slug, term.stem): None
        for group in lexicon.groups
        for line in map(read_spelling, group.spellings)
        for slot in line.slots
        for (term,) in slot.options
        if term.stem and not slot.context
    }

    @lru_cache(maxsize=65_536)
    def read_name(word: str, group: str | None) -> Name | None:
        word = fold(word)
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


def _candidates(reading: Reading, hits: list[Hit[_Rule]]) -> Iterable[_Candidate]:
    for rule, span, words in hits:
        if rule.is_exception:
            continue
        _, term, word = next(filled for filled in words if filled.word.end == span.end)
        tags = word_tags(term, reading[word]) if term.stem else frozenset([Tag.NONE])
        # Nobody writes "to your Alevi": alevine is the flame's, alev-i-ne.
        if any(Tag.YOURS not in way for way in tags) or "'" in reading[word] or len(words) > 1:
            narrow = len(words) > 1 or term.capital
            yield _Candidate(rule.group, span, narrow, tags)


def _exceptions(
    reading: Reading, hits: list[Hit[_Rule]]
) -> tuple[set[tuple[str, int]], set[tuple[str, int]], set[str]]:
    """The words that are barred and those in doubt, by group and start, and the surnames."""
    barred: set[tuple[str, int]] = set()
    doubted: set[tuple[str, int]] = set()
    surnames = set()
    for rule, _, words in hits:
        if rule.is_exception:
            starts = (f.word.start for f in words if not f.slot.context)
            (doubted if rule.doubtful else barred).update((rule.group, s) for s in starts)
            if words[0].term.kind is Kind.GIVEN_NAME:
                surnames.add(_before_apostrophe(reading[words[-1].word]))
    return barred, doubted, surnames


def _before_apostrophe(word: str) -> str:
    return fold(word).partition("'")[0]


def _is_surname(reading: Reading, candidate: _Candidate, surnames: set[str]) -> bool:
    """After "Ahmet Türk", a Türk that describes no following word is the same person."""
    word = reading[candidate.span]
    if not surnames or not word[0].isupper() or _before_apostrophe(word) not in surnames:
        return False
    return "'" in fold(word) or not reading.touching(candidate.span, 1)


def _context_says_group(
    reading: Reading, candidate: _Candidate, sure_groups: set[str], sure_spans: set[Span]
) -> bool:
    """Decide a word that can be read both as a group's name and as an everyday word."""
    span, word = candidate.span, reading[candidate.span]
    if all(Tag.ASCII in way for way in candidate.tags) and reading.has_turkish_letters(span):
        return False
    if any(_listed_with(reading, span, step, sure_spans) for step in (-1, 1)):
        return True
    nearby = reading.nearby(span)
    if word[0].islower():
        return candidate.group in sure_groups and nearby[1:] == nearby[1:].lower()
    if _in_title(reading, span):
        return False
    if word.isupper() or reading.opens(span):
        return "'" in fold(word) or candidate.group in sure_groups
    return True


def _listed_with(reading: Reading, word: Span, step: int, names: set[Span]) -> bool:
    """Whether another group stands beside it in a list, as in "Kürtler ve romanlar"."""
    for _ in range(3):
        other = reading.neighbour(word, step)
        if not other or not _LIST_GAP.fullmatch(gap := reading.between(word, other)):
            return False
        if other in names:
            # With only a space between, the other name describes it: "Rus romanı".
            return bool(gap.strip()) or fold(reading[word]) in _CONJUNCTIONS
        if fold(reading[other]) not in _CONJUNCTIONS:
            return False
        word = other
    return False


def _in_title(reading: Reading, word: Span) -> bool:
    """Whether its capital belongs to a longer name: "Roman Polanski", "En İyi Roman"."""
    before, after = reading.touching(word, -1), reading.touching(word, 1)
    if before and (reading.opens(before) or "'" in fold(reading[before])):
        before = None
    return any(other and reading[other].istitle() for other in (before, after))


def _longest(found: Iterable[tuple[str, Span]]) -> list[tuple[str, Span]]:
    """In reading order, without the finds that lie inside another of the same label."""
    kept = []
    reached: dict[str, int] = {}
    for label, span in sorted(found, key=lambda pair: (pair[1].start, -pair[1].end)):
        if span.start >= reached.get(label, 0):
            kept.append((label, span))
            reached[label] = span.end
    return kept
