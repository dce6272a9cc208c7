"""The target-oriented patterns of Uludoğan et al. (2024), their features and a score from them."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from math import prod
from typing import NamedTuple

from ml.lexicon import FAMILIES, MAX_DEGREE, Family, Lexicon, Pattern
from ml.lexicon.checks import read_pattern
from ml.lexicon.matcher import WINDOW, Hit, Matcher, Name
from ml.lexicon.model import per_lexicon
from ml.lexicon.syntax import Kind, Line, Phrase
from ml.mentions import Mention, name_reader
from ml.text import Span
from ml.turkish.reading import Reading, read
from ml.turkish.suffixes import Tag

FEATURE_NAMES = (
    "agnostic",
    *(
        f"{family} {degree}"
        for family in FAMILIES
        if family != "agnostic"
        for degree in range(1, MAX_DEGREE[family] + 1)
    ),
)

_EVIDENCE = {1: 0.25, 2: 0.5, 3: 0.65, 4: 0.8, 5: 0.9}
"""The score of one hit, by its degree."""
_DISCOUNT = {1: 0.1, 2: 0.2, 3: 0.3, 4: 0.45}
"""The share of a hit's score that a misleading pattern near it takes away, by its degree."""
_NEAR = 150


class PatternHit(NamedTuple):
    """A pattern in a text. `FAMILIES[family]` is its reason, and `pattern` its line."""

    family: Family
    degree: int
    group: str | None
    start: int
    end: int
    pattern: str


class _Names:
    """The groups' names in one text."""

    def __init__(self, reading: Reading, mentions: Sequence[Mention], lexicon: Lexicon) -> None:
        self._reading, self._read_name = reading, name_reader(lexicon)
        self._groups = {reading.own(Span(start, end)): group for group, start, end in mentions}
        self._spans = sorted(self._groups)
        self._by_start = {span.start: span for span in self._spans}
        self._by_end = {span.end: span for span in self._spans}

    def at(self, word: Span) -> tuple[Span, Name] | None:
        """The name that a word is part of. Kürtçü is no mention, but fills [GRUP]+cı."""
        span = self._by_start.get(word.start) or self._by_end.get(word.end) or word
        name = self._read_name(self._reading[span], self._groups.get(span))
        return (span, name) if name else None

    def nearest(self, span: Span) -> str | None:
        """The group that is named closest to a span, if that is within the window."""
        at = bisect_left(self._spans, span)
        distances = (
            (self._reading.words_between(name, span, WINDOW), self._groups[name])
            for name in self._spans[max(0, at - 1) : at + 1]
        )
        distance, group = min(distances, default=(WINDOW, None))
        return group if distance < WINDOW else None


def find_patterns(text: str, mentions: Sequence[Mention], lexicon: Lexicon) -> list[PatternHit]:
    """The patterns in a text, in reading order, given its `find_mentions`."""
    reading = read(text)
    names = _Names(reading, mentions, lexicon)
    everything, nameless = _matchers(lexicon)
    found = set()
    for hit in (everything if mentions else nameless).find(reading, names.at):
        pattern = hit.label
        if group := _target(hit, names):
            start, end = reading.original(hit.span)
            found.add(PatternHit(pattern.family, pattern.degree, group, start, end, pattern.text))
    return sorted(found, key=lambda hit: (hit.start, hit.end, hit))


def pattern_features(hits: Sequence[PatternHit]) -> list[float]:
    """The count of agnostic hits, then 1 or 0 for each other family and degree: `FEATURE_NAMES`."""
    present = {f"{hit.family} {hit.degree}" for hit in hits}
    agnostic = sum(hit.family == "agnostic" for hit in hits)
    return [float(agnostic), *(float(name in present) for name in FEATURE_NAMES[1:])]


def pattern_scores(hits: Sequence[PatternHit]) -> dict[str, float]:
    """For each group with a hostile hit, a score from 0 to 1. From 0.5 it is flagged."""
    misleading = sorted((h.start, h.degree) for h in hits if h.family == "misleading")
    strongest: dict[str, dict[str, float]] = defaultdict(dict)
    for hit in hits:
        if hit.group is not None and hit.family != "misleading":
            first = bisect_left(misleading, (hit.start - _NEAR,))
            near = misleading[first : bisect_left(misleading, (hit.end + _NEAR,))]
            discount = max((_DISCOUNT[degree] for _, degree in near), default=0.0)
            by_line = strongest[hit.group]
            score = _EVIDENCE[hit.degree] * (1 - discount)
            by_line[hit.pattern] = max(by_line.get(hit.pattern, 0.0), score)
    return {
        group: 1 - prod(1 - score for score in by_line.values())
        for group, by_line in strongest.items()
    }


def _target(hit: Hit[Pattern], names: _Names) -> str | None:
    """The group that a hit is about. Without one, the hit does not count."""
    pattern = hit.label
    in_place = [filled for filled in hit.words if filled.term.kind is Kind.GROUP]
    named = [at[1].group for filled in in_place or hit.words if (at := names.at(filled.word))]
    for group in named or filter(None, [names.nearest(hit.span)]):
        if not pattern.groups or group in pattern.groups:
            return group
    # "batı cehaleti" holds no group's name, and says whom it means all the same.
    return pattern.groups[0] if pattern.family == "specific" and not in_place else None


@per_lexicon
def _matchers(lexicon: Lexicon) -> tuple[Matcher[Pattern], Matcher[Pattern]]:
    """All patterns, and the few that can count in a text without a mention."""
    lines = [(pattern, read_pattern(pattern)) for pattern in lexicon.patterns]
    phrases = {
        kind: [phrase for p, line in lines if p.family == family for phrase in _phrases(line)]
        for kind, family in [(Kind.PRE, "pre"), (Kind.POST, "post")]
    }
    lines = [(pattern, _with_phrases(line, phrases)) for pattern, line in lines]
    return Matcher(lines), Matcher(pair for pair in lines if not _needs_mention(*pair))


def _needs_mention(pattern: Pattern, line: Line) -> bool:
    terms = (term for slot in line.slots for phrase in slot.options for term in phrase)
    return pattern.family != "specific" and not any(Tag.PARTISAN in term.needs for term in terms)


def _phrases(line: Line) -> Iterator[Phrase]:
    """A pre- or post-target pattern's words, without the name."""
    slots = [slot for slot in line.slots if not slot.has(Kind.GROUP) and not slot.optional]
    for choice in product(*(slot.options for slot in slots)):
        yield sum(choice, ())


def _with_phrases(line: Line, phrases: dict[Kind, list[Phrase]]) -> Line:
    slots = (
        replace(s, options=tuple(p for o in s.options for p in phrases.get(o[0].kind, [o])))
        for s in line.slots
    )
    return Line(tuple(slots))
