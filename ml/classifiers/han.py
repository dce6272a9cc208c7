"""`han`: the thesis's attention network, with fastText vectors and its two feature sets."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import torch

from ml.classifiers import vectors
from ml.classifiers.examples import TrainingData
from ml.classifiers.neural import NeuralScorer
from ml.classifiers.ngrams import words
from ml.classifiers.passages import Passage
from ml.classifiers.settings import Settings
from ml.classifiers.tracking import tracked
from ml.classifiers.vectors import ParagraphVectors
from ml.discourse import FEATURE_NAMES, Discourse, discourse_features, find_discourse
from ml.messages import Progress, gettext_noop
from ml.neural.hierarchy import HierarchicalNetwork, Shape
from ml.neural.loop import Sample, Schedule
from ml.turkish.sentences import sentences

_SCHEDULE = Schedule(epochs=4, batch_size=32, learning_rate=2e-3)
_MAX_WORDS_FOR_VECTORS = 2_000_000


@dataclass
class Han(NeuralScorer):
    network: HierarchicalNetwork
    paragraphs: ParagraphVectors | None

    @classmethod
    def fit(cls, data: TrainingData, settings: Settings, progress: Progress) -> Self:
        passages = data.examples[0].passages
        torch.manual_seed(settings.seed)
        shape = Shape(
            subwords=vectors.BUCKETS,
            vector_size=vectors.SIZE,
            feature_set_1=vectors.SIZE if settings.feature_set_1 else 0,
            feature_set_2=len(FEATURE_NAMES) if settings.feature_set_2 else 0,
        )
        scorer = cls(HierarchicalNetwork(shape), None)
        start = vectors.subword_vectors(_corpus(data), settings.seed, progress)
        scorer.network.vectors.load_state_dict({"weight": torch.from_numpy(start)})
        if settings.feature_set_1:
            stage = gettext_noop("Finding us-and-them language")
            documents = [
                _telling_words(p, _discourse(p)) for p in tracked(passages, stage, progress)
            ]
            scorer.paragraphs = ParagraphVectors.fit(documents, settings.seed, progress)
        scorer.learn(data, _SCHEDULE, settings, progress)
        return scorer

    @classmethod
    def load(cls, folder: Path) -> Self:
        network = HierarchicalNetwork.load(folder)
        return cls(network, ParagraphVectors.load(folder) if network.shape.feature_set_1 else None)

    def save(self, folder: Path) -> None:
        self.network.save(folder)
        if self.paragraphs:
            self.paragraphs.save(folder)

    def encode(self, passage: Passage) -> Sample:
        parts = [_words(passage.text[start:end]) for start, end in sentences(passage.text)]
        sample: Sample = {
            "tokens": [vectors.subwords(word) for part in parts for word in part],
            "sentences": [len(part) for part in parts],
        }
        if self.paragraphs or self.network.shape.feature_set_2:
            found = _discourse(passage)
            sample["feature_set_2"] = discourse_features(passage.text, found)
            if self.paragraphs:
                sample["feature_set_1"] = self.paragraphs.infer(_telling_words(passage, found))
        return sample


def _corpus(data: TrainingData) -> list[list[str]]:
    """The whole of the training articles, as far as fastText can read in a few minutes."""
    documents, total = [], 0
    for record in data.train:
        documents.append(_words(f"{record.title} {record.text}"))
        if (total := total + len(documents[-1])) > _MAX_WORDS_FOR_VECTORS:
            break
    return documents


def _discourse(passage: Passage) -> list[Discourse]:
    return find_discourse(passage.text, passage.mentions)


def _telling_words(passage: Passage, found: list[Discourse]) -> list[str]:
    """Feature set 1: the othering and imperative sentences, or all if there are none."""
    spans = sorted({(d.start, d.end) for d in found if d.kind in ("othering", "imperative")})
    return _words(" ".join(passage.text[start:end] for start, end in spans) or passage.text)


def _words(text: str) -> list[str]:
    """A GRU can't read a sentence of no words, such as a lone apostrophe."""
    return words(text) or ["."]
