"""What a model says about an article, pooled from what it says about the parts."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple, Protocol

from ml.messages import Progress, gettext_noop, no_progress
from ml.records import Record
from ml.text import Span

MAX_EVIDENCE = 5
SCORING = gettext_noop("Scoring articles")


class GroupScore(NamedTuple):
    """How likely the article is to be hateful towards one group that it names."""

    group: str
    score: float
    flagged: bool


class Attention(NamedTuple):
    """How much a word counted, against 1 for the word of its passage that counted most."""

    start: int
    end: int
    weight: float


class Prediction(NamedTuple):
    """Groups and evidence come best first. Evidence offsets are into the record's text."""

    score: float
    hateful: bool
    groups: list[GroupScore]
    evidence: list[Span]
    attention: Sequence[Attention] = ()
    """The words of the evidence, if the model has attention."""


class Predictor(Protocol):
    """A trained classifier, or the patterns that stand in until there is one."""

    def predict(
        self, records: Sequence[Record], progress: Progress = no_progress
    ) -> list[Prediction]: ...


class Clue(NamedTuple):
    """A scored part of an article. It has no span if it is not a stretch of the text."""

    score: float
    groups: Collection[str]
    span: Span | None


def pool(clues: Iterable[Clue], threshold: float) -> Prediction:
    """An article is as hateful as its worst part, and so it is towards each group."""
    ranked = sorted(clues, key=lambda clue: -clue.score)
    score = ranked[0].score if ranked else 0.0
    hateful = score >= threshold
    by_group: dict[str, float] = {}
    by_span: dict[Span, float] = {}
    for clue in ranked:
        for group in sorted(clue.groups):
            by_group.setdefault(group, clue.score)
        if clue.span:
            by_span.setdefault(clue.span, clue.score)
    # A hateful title may name nobody, and then the text's likeliest group is its target.
    bar = min(threshold, max(by_group.values(), default=threshold))
    groups = [GroupScore(name, best, hateful and best >= bar) for name, best in by_group.items()]
    evidence = [span for span, best in by_span.items() if best >= threshold] or list(by_span)[:1]
    return Prediction(score, hateful, groups, evidence[:MAX_EVIDENCE])
