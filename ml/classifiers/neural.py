"""What the scorers that are torch networks have in common."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from torch import nn

from ml.classifiers.examples import Examples
from ml.classifiers.logbook import Logbook
from ml.classifiers.passages import Passage
from ml.classifiers.settings import Settings
from ml.classifiers.tracking import tracked
from ml.messages import gettext_noop
from ml.neural import loop

MIN_STEPS = 60
"""A small set gets more epochs than usual, or training would end before it had begun."""


def learn(
    network: nn.Module,
    encode: Callable[[Passage], loop.Sample],
    examples: tuple[Examples, Examples],
    usual: loop.Schedule,
    settings: Settings,
    log: Logbook,
) -> None:
    """Train a network on the usual schedule, but for what the settings change."""

    def dataset(part: Examples) -> loop.Dataset:
        passages = tracked(part.passages, gettext_noop("Preparing the passages"), log.progress)
        return loop.Dataset([encode(passage) for passage in passages], part.truth, part.weights)

    train, dev = map(dataset, examples)
    batches = math.ceil(len(train.samples) / (settings.batch_size or usual.batch_size))
    usual = replace(usual, epochs=max(usual.epochs, math.ceil(MIN_STEPS / batches)))
    chosen = settings.model_dump(include=set(vars(usual)), exclude_none=True)
    loop.fit(network, train, dev, replace(usual, **chosen), settings.seed, log.progress, log.plot)


def logits(network: nn.Module, samples: Sequence[loop.Sample]) -> NDArray[np.float64]:
    """Score samples, on the GPU if there is one."""
    return loop.logits(network.to(loop.best_device()), samples)
