"""`linear`: logistic regression on word and character n-grams."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file, save_file

from ml.classifiers.examples import Examples, TrainingData
from ml.classifiers.logbook import Logbook
from ml.classifiers.ngrams import Ngrams
from ml.classifiers.passages import Passage
from ml.classifiers.regression import log_odds, regress
from ml.classifiers.settings import Settings
from ml.messages import gettext_noop


@dataclass(frozen=True)
class Linear:
    ngrams: Ngrams
    coefficients: NDArray[np.float64]
    device = "cpu"

    @classmethod
    def fit(cls, data: TrainingData, settings: Settings, log: Logbook) -> Self:
        examples, _ = data.examples
        log.progress(gettext_noop("Training"), 0, 0)
        return cls.of(examples)

    @classmethod
    def of(cls, examples: Examples) -> Self:
        texts = [passage.text for passage in examples.passages]
        ngrams = Ngrams.fit(texts)
        return cls(ngrams, regress(ngrams.transform(texts), examples.truth, examples.weights))

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(Ngrams.load(folder), load_file(folder / "linear.safetensors")["coefficients"])

    def save(self, folder: Path) -> None:
        self.ngrams.save(folder)
        save_file({"coefficients": self.coefficients}, folder / "linear.safetensors")

    def logits(self, passages: Sequence[Passage]) -> NDArray[np.float64]:
        features = self.ngrams.transform([passage.text for passage in passages])
        return log_odds(features, self.coefficients)
