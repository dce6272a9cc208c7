"""`han`: the thesis's attention network, with fastText vectors and its two feature sets."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import torch
from numpy.typing import NDArray

from ml.classifiers import neural, vectors
from ml.classifiers.examples import TrainingData
from ml.classifiers.logbook import Logbook
from ml.classifiers.ngrams import words
from ml.classifiers.passages import Passage
from ml.classifiers.prediction import Attention
from ml.classifiers.settings import Settings
from ml.classifiers.tracking import tracked
from ml.classifiers.vectors import ParagraphVectors
from ml.discourse import FEATURE_NAMES, Discourse, discourse_features, find_discourse
from ml.messages import gettext_noop
from ml.neural.hierarchy import HierarchicalNetwork, Shape
from ml.neural.loop import Sample, Schedule, device_of
from ml.text import Span
from ml.turkish.sentences import sentences

_SCHEDULE = Schedule(epochs=4, batch_size=32, learning_rate=2e-3)
_MAX_WORDS_FOR_VECTORS = 2_000_000
_CHUNK = re.compile(r"\S+")


@dataclass
class Han:
    network: HierarchicalNetwork
    paragraphs: ParagraphVectors | None

    @classmethod
    def fit(cls, data: TrainingData, settings: Settings, log: Logbook) -> Self:
        passages, progress = data.examples[0].passages, log.progress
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
        neural.learn(scorer.network, scorer._encode, data.examples, _SCHEDULE, settings, log)
        return scorer

    @classmethod
    def load(cls, folder: Path) -> Self:
        network = HierarchicalNetwork.load(folder)
        return cls(network, ParagraphVectors.load(folder) if network.shape.feature_set_1 else None)

    def save(self, folder: Path) -> None:
        self.network.save(folder)
        if self.paragraphs:
            self.paragraphs.save(folder)

    @property
    def device(self) -> str:
        return device_of(self.network).type

    def logits(self, passages: Sequence[Passage]) -> NDArray[np.float64]:
        return neural.logits(self.network, [self._encode(passage) for passage in passages])

    def attention(self, passage: Passage) -> list[Attention]:
        located = _located_words(passage.text)
        spans = [span for sentence in located for span, _ in sentence]
        weights: dict[Span, float] = {}
        for span, weight in zip(spans, self.network.attention(_sample(located)), strict=True):
            weights[span] = weights.get(span, 0) + weight
        most = max(weights.values())
        return [Attention(*span, max(round(w / most, 2), 0.01)) for span, w in weights.items()]

    def _encode(self, passage: Passage) -> Sample:
        sample = _sample(_located_words(passage.text))
        if self.paragraphs or self.network.shape.feature_set_2:
            found = _discourse(passage)
            sample["feature_set_2"] = discourse_features(passage.text, found)
            if self.paragraphs:
                sample["feature_set_1"] = self.paragraphs.infer(_telling_words(passage, found))
        return sample


def _located_words(text: str) -> list[list[tuple[Span, str]]]:
    """The words and marks of each sentence, each with the stretch between spaces that holds it."""
    return [
        [
            (Span(*chunk.span()), word)
            for chunk in _CHUNK.finditer(text, sentence.start, sentence.end)
            for word in _words(chunk[0])
        ]
        for sentence in sentences(text)
    ]


def _sample(located: list[list[tuple[Span, str]]]) -> Sample:
    return {
        "tokens": [vectors.subwords(word) for sentence in located for _, word in sentence],
        "sentences": [len(sentence) for sentence in located],
    }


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
