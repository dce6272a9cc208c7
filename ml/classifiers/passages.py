"""Cutting an article into the passages that a model scores."""

import math
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from ml.disguise import disguise, slur_test
from ml.lexicon import Lexicon
from ml.mentions import Mention, find_mentions
from ml.records import Record
from ml.text import Span
from ml.turkish.capitals import lower
from ml.turkish.sentences import sentences, unwrap

MAX_LENGTH = 400
"""In characters: a few sentences, and fewer tokens than any BERT takes."""

_PIECE = re.compile(rf"\S.{{0,{MAX_LENGTH - 1}}}(?<=\S)(?!\S)|\S{{{MAX_LENGTH}}}", re.DOTALL)


@dataclass(frozen=True)
class Passage:
    """A few sentences of one paragraph. The offsets of its mentions are into its own text."""

    text: str
    span: Span | None
    """Where it lies in the article's text, or None for the title."""
    mentions: tuple[Mention, ...]
    among: int
    """How many passages its article has."""
    lexicon: Lexicon = field(compare=False, repr=False)

    @property
    def groups(self) -> set[str]:
        return {mention.group for mention in self.mentions}

    @property
    def prior(self) -> float:
        """Added to its log-odds when the article's passages are pooled.

        Each passage is another chance of a false alarm, so those without a target share one.
        """
        return 0.0 if self.mentions else -math.log(self.among)

    def disguised(self, *, keep_slurs: bool = False) -> Self:
        """The same words in lower case, whichever group they are about. Slurs go at the end."""
        text = disguise(self.text, self.mentions, self.lexicon)
        if keep_slurs:
            names = (self.text[start:end] for _, start, end in self.mentions)
            text = " ".join([text, *filter(slur_test(self.lexicon), names)])
        return replace(self, text=lower(text), mentions=())


def cut(record: Record, lexicon: Lexicon) -> list[Passage]:
    """All the passages of an article, the title's first."""
    pieces = [
        (text[span.start : span.end], None if is_title else span, mentions)
        for is_title, text in ((True, record.title), (False, record.text))
        for span, mentions in _pack(text, find_mentions(text, lexicon))
    ]
    return [Passage(text, span, mentions, len(pieces), lexicon) for text, span, mentions in pieces]


def candidates(passages: Sequence[Passage]) -> list[Passage]:
    """What is worth scoring: the title and what names a group, or all if the text names none."""
    if any(passage.mentions and passage.span for passage in passages):
        return [passage for passage in passages if passage.mentions or not passage.span]
    return list(passages)


def _pack(text: str, mentions: list[Mention]) -> Iterator[tuple[Span, tuple[Mention, ...]]]:
    """Join sentences until the paragraph ends, the passage is full or the target changes."""
    paragraphs = unwrap(text)
    spans: list[Span] = []
    targets: set[str] = set()
    for piece in _pieces(text):
        named = {mention.group for mention in _within(mentions, piece)}
        if (
            spans
            and piece.end - spans[-1].start <= MAX_LENGTH
            and "\n" not in paragraphs[spans[-1].end : piece.start]
            and not (named and targets and named.isdisjoint(targets))
        ):
            spans[-1] = Span(spans[-1].start, piece.end)
            targets |= named
        else:
            spans.append(piece)
            targets = named
    for span in spans:
        yield (
            span,
            tuple(
                Mention(m.group, m.start - span.start, min(m.end, span.end) - span.start)
                for m in _within(mentions, span)
            ),
        )


def _pieces(text: str) -> Iterator[Span]:
    """The sentences, with those that are too long for a passage broken between words."""
    for sentence in sentences(text):
        for piece in _PIECE.finditer(text, sentence.start, sentence.end):
            yield Span(*piece.span())


def _within(mentions: list[Mention], span: Span) -> list[Mention]:
    first, last = (bisect_left(mentions, offset, key=_start) for offset in span)
    return mentions[first:last]


def _start(mention: Mention) -> int:
    return mention.start
