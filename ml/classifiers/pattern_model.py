"""Pre-labels from the patterns of Uludoğan et al. (2024), which need no training."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ml.classifiers.prediction import SCORING, Clue, Prediction, pool
from ml.classifiers.tracking import tracked
from ml.lexicon import Lexicon
from ml.mentions import Mention, find_mentions
from ml.messages import Progress, no_progress
from ml.patterns import find_patterns, pattern_scores
from ml.records import Record
from ml.text import Span

THRESHOLD = 0.5

Named = tuple[str, list[Mention]]


@dataclass(frozen=True)
class PatternModel:
    """Its scores rank articles, but are not probabilities."""

    lexicon: Lexicon

    def predict(
        self, records: Sequence[Record], progress: Progress = no_progress
    ) -> list[Prediction]:
        return [
            self.judge(*((t, find_mentions(t, self.lexicon)) for t in (record.title, record.text)))
            for record in tracked(records, SCORING, progress)
        ]

    def judge(self, title: Named, text: Named) -> Prediction:
        """For an article whose group names have been found already."""
        return pool([*self._clues(*title, is_title=True), *self._clues(*text)], THRESHOLD)

    def _clues(self, text: str, mentions: list[Mention], is_title: bool = False) -> Iterator[Clue]:
        hits = find_patterns(text, mentions, self.lexicon)
        scores = {mention.group: 0.0 for mention in mentions} | pattern_scores(hits)
        for group, score in scores.items():
            yield Clue(score, [group], None)
        for hit in () if is_title else hits:
            # A hit that a misleading pattern weakens counts for no more than its group does.
            for group, alone in pattern_scores([hit]).items():
                yield Clue(min(alone, scores[group]), [group], Span(hit.start, hit.end))
