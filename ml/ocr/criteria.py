"""The six criteria of Uludoğan et al. (2024, §2.2), and their calibration on clean text."""

import math
from collections.abc import Iterable, Sequence
from operator import truediv
from typing import NamedTuple

from ml.messages import gettext_noop
from ml.ocr.spelling import Reading

CRITERIA = {
    "worst_sentence_score": gettext_noop("A sentence does not read like Turkish."),
    "mean_anomalous_share": gettext_noop("Too many of the words look misread."),
    "worst_anomalous_share": gettext_noop("Most words of a sentence look misread."),
    "mean_anomalous_count": gettext_noop("The average sentence has too many misread words."),
    "mean_sentence_score": gettext_noop("The text as a whole reads poorly as Turkish."),
    "sentence_score_deviation": gettext_noop("Some sentences read much worse than the others."),
    "joined_columns": gettext_noop("Two columns were read straight across."),
    "foreign_text": gettext_noop("Most of the text is in another language."),
    "no_words": gettext_noop("The text has no words or numbers."),
}

_USUAL_WORDS = 150
"""The averages of a text with fewer words are noisier, and get more room."""

_LEAST_DEVIATION = 0.04
"""Of sentence scores. Text that is more uniform than the press would set limits too tight."""

_GARBLED = 2.6
"""How many times as far from clean text as its limit the mean score of noise is."""


class Measures(NamedTuple):
    """A value for each criterion, in the paper's order."""

    worst_sentence_score: float
    mean_anomalous_share: float
    worst_anomalous_share: float
    mean_anomalous_count: float
    mean_sentence_score: float
    sentence_score_deviation: float


class Thresholds(NamedTuple):
    """What clean text measures under one model, and how far an article may stray from that."""

    word_score: float
    clean: Measures
    limits: Measures

    def failed(self, found: Measures, words: int) -> tuple[str, ...]:
        """The names of the criteria that a text of so many words fails."""
        room = max(1, math.sqrt(_USUAL_WORDS / words))
        return tuple(
            name
            for name, value, clean, limit in zip(
                Measures._fields, found, self.clean, self.limits, strict=True
            )
            if (value - clean) / (limit - clean) > (1 if name.startswith("worst") else room)
        )

    def is_anomalous(self, sentence: Reading) -> bool:
        """Whether one sentence is enough to fail its article."""
        return (
            sentence.score < self.limits.worst_sentence_score
            or sentence.anomalous / sentence.words > self.limits.worst_anomalous_share
        )

    def is_suspect(self, sentence: Reading) -> bool:
        """Whether a sentence reads badly enough to ask what language it is in."""
        return sentence.score < self.limits.mean_sentence_score

    def is_garbled(self, found: Measures) -> bool:
        """Whether the scores are far beyond those of a merely damaged text."""
        clean, limit = self.clean.mean_sentence_score, self.limits.mean_sentence_score
        return clean - found.mean_sentence_score > _GARBLED * (clean - limit)


def measure(sentences: Sequence[Reading]) -> Measures:
    """Measure sentences that have at least a word each."""
    log_probabilities, lengths, words, anomalous = zip(*sentences, strict=True)
    scores = list(map(truediv, log_probabilities, lengths))
    mean, deviation = _spread(scores)
    return Measures(
        worst_sentence_score=min(scores),
        mean_anomalous_share=sum(anomalous) / sum(words),
        worst_anomalous_share=max(map(truediv, anomalous, words)),
        mean_anomalous_count=sum(anomalous) / len(sentences),
        mean_sentence_score=mean,
        sentence_score_deviation=deviation,
    )


def word_limit(scores: Iterable[float]) -> float:
    """The score below which an unknown word is anomalous, from the words of clean text."""
    mean, deviation = _spread(list(scores))
    return mean - 1.5 * deviation


def calibrate(word_score: float, sentences: Sequence[Reading]) -> Thresholds:
    """Set the limits from clean sentences that the model was not estimated from.

    Quantiles of clean text would fail every good scan, which has a few errors. So each limit
    lies a fixed distance from the clean value, measured for scores in standard deviations.
    """
    found = measure(sentences)
    score, share = found.mean_sentence_score, found.mean_anomalous_share
    deviation = max(found.sentence_score_deviation, _LEAST_DEVIATION)
    clean = found._replace(worst_sentence_score=score, worst_anomalous_share=share)
    limits = Measures(
        worst_sentence_score=score - 10 * deviation,
        mean_anomalous_share=share + 0.044,
        worst_anomalous_share=share + 0.5,
        mean_anomalous_count=found.mean_anomalous_count + 1.2,
        mean_sentence_score=score - 2.5 * deviation,
        sentence_score_deviation=3 * deviation,
    )
    return Thresholds(word_score, clean, limits)


def _spread(values: Sequence[float]) -> tuple[float, float]:
    # `statistics.pstdev` works in exact fractions, and would take longer than the scoring.
    mean = sum(values) / len(values)
    return mean, math.dist(values, [mean] * len(values)) / math.sqrt(len(values))
