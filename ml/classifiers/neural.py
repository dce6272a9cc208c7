"""What the scorers that are torch networks have in common."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from torch import nn

from ml.classifiers.examples import Examples, TrainingData
from ml.classifiers.passages import Passage
from ml.classifiers.settings import Settings
from ml.classifiers.tracking import tracked
from ml.messages import Progress, gettext_noop
from ml.neural import loop

MIN_STEPS = 60
"""A small set gets more epochs than usual, or training would end before it had begun."""


class NeuralScorer(ABC):
    network: nn.Module

    @abstractmethod
    def encode(self, passage: Passage) -> loop.Sample:
        """The numbers that the network reads."""

    @property
    def device(self) -> str:
        return loop.device_of(self.network).type

    def logits(self, passages: Sequence[Passage]) -> NDArray[np.float64]:
        samples = [self.encode(passage) for passage in passages]
        return loop.logits(self.network.to(loop.best_device()), samples)

    def learn(
        self, data: TrainingData, usual: loop.Schedule, settings: Settings, progress: Progress
    ) -> None:
        """Train the network on the usual schedule, but for what the settings change."""
        train, dev = (self._dataset(examples, progress) for examples in data.examples)
        batches = math.ceil(len(train.samples) / (settings.batch_size or usual.batch_size))
        usual = replace(usual, epochs=max(usual.epochs, math.ceil(MIN_STEPS / batches)))
        chosen = settings.model_dump(include=set(vars(usual)), exclude_none=True)
        loop.fit(self.network, train, dev, replace(usual, **chosen), settings.seed, progress)

    def _dataset(self, examples: Examples, progress: Progress) -> loop.Dataset:
        passages = tracked(examples.passages, gettext_noop("Preparing the passages"), progress)
        samples = [self.encode(passage) for passage in passages]
        return loop.Dataset(samples, examples.truth, examples.weights)
