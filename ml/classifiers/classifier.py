"""A trained model, ready to pre-label articles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ml.classifiers.bundle import LEXICON, Manifest, read_manifest
from ml.classifiers.calibration import Calibration, Floats
from ml.classifiers.catalogue import Attentive, Scorer, scorer_class
from ml.classifiers.passages import Passage, candidates, cut
from ml.classifiers.prediction import SCORING, Attention, Clue, Prediction, pool
from ml.lexicon import Lexicon
from ml.messages import Progress, no_progress
from ml.records import Record

ARTICLES_AT_ONCE = 200
_PASSAGES_AT_ONCE = 2000


class Reading(NamedTuple):
    """The scored passages of one article, before calibration."""

    passages: list[Passage]
    logits: Floats

    def prediction(self, calibration: Calibration, threshold: float) -> Prediction:
        scored = zip(calibration(self.logits).tolist(), self.passages, strict=True)
        return pool((Clue(score, p.groups, p.span) for score, p in scored), threshold)


def read(
    scorer: Scorer, records: Sequence[Record], lexicon: Lexicon, progress: Progress
) -> Iterator[Reading]:
    """Score the passages of each article."""
    for start in range(0, len(records), ARTICLES_AT_ONCE):
        progress(SCORING, start, len(records))
        batch = records[start : start + ARTICLES_AT_ONCE]
        articles = [candidates(cut(record, lexicon)) for record in batch]
        flat = [passage for passages in articles for passage in passages]
        logits = np.array([passage.prior for passage in flat])
        for first in range(0, len(flat), _PASSAGES_AT_ONCE):
            part = slice(first, first + _PASSAGES_AT_ONCE)
            logits[part] += scorer.logits(flat[part])
        ends = np.cumsum([len(passages) for passages in articles])
        yield from map(Reading, articles, np.split(logits, ends[:-1]))


@dataclass(frozen=True)
class Classifier:
    """Any kind of model, with its calibration, its threshold and the groups that it looks for."""

    manifest: Manifest
    scorer: Scorer
    lexicon: Lexicon

    def predict(
        self, records: Sequence[Record], progress: Progress = no_progress
    ) -> list[Prediction]:
        readings = read(self.scorer, records, self.lexicon, progress)
        return list(map(self._prediction, readings))

    def _prediction(self, reading: Reading) -> Prediction:
        prediction = reading.prediction(self.manifest.calibration, self.manifest.threshold)
        if not self._attentive:
            return prediction
        attention = [
            Attention(passage.span.start + start, passage.span.start + end, weight)
            for passage in reading.passages
            if passage.span and passage.span in prediction.evidence
            for start, end, weight in self._attentive.attention(passage)
        ]
        return prediction._replace(attention=attention)

    @cached_property
    def _attentive(self) -> Attentive | None:
        return self.scorer if isinstance(self.scorer, Attentive) else None


def load(folder: Path, lexicon: Lexicon | None = None) -> Classifier:
    """Open a model. It looks for the groups that it was trained with, unless given others."""
    manifest = read_manifest(folder)
    if lexicon is None:
        lexicon = Lexicon.model_validate_json((folder / LEXICON).read_bytes())
    return Classifier(manifest, scorer_class(manifest.name).load(folder), lexicon)
