"""The kinds of model, and what each must be able to do."""

import pkgutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, Self, cast

import numpy as np
from numpy.typing import NDArray

from ml.classifiers.passages import Passage
from ml.classifiers.settings import Settings
from ml.messages import Progress, UserError, gettext_noop

if TYPE_CHECKING:
    from ml.classifiers.examples import TrainingData


class Scorer(Protocol):
    """Judges single passages. Cutting, pooling and calibration are the same for all scorers."""

    @classmethod
    def fit(cls, data: "TrainingData", settings: Settings, progress: Progress) -> Self: ...

    @classmethod
    def load(cls, folder: Path) -> Self: ...

    @property
    def device(self) -> str: ...

    def save(self, folder: Path) -> None: ...

    def logits(self, passages: Sequence[Passage]) -> NDArray[np.float64]:
        """The log-odds that each passage is hateful, whichever others come with it."""


@dataclass(frozen=True)
class Model:
    """A kind of model. Its scorer is named, not imported, because it may load torch."""

    scorer: str
    description: str
    requires: tuple[str, ...] = ()
    uses_checkpoint: bool = False

    @property
    def available(self) -> bool:
        """Whether the libraries that it needs are installed."""
        return all(find_spec(library) for library in self.requires)


MODELS: Mapping[str, Model] = {
    "linear": Model(
        "ml.classifiers.linear:Linear",
        gettext_noop(
            "Learns which words and word parts signal hate speech, trains in seconds "
            "and is the best one to start with."
        ),
    ),
    "han": Model(
        "ml.classifiers.han:Han",
        gettext_noop(
            "A small neural network that weighs words, sentences and us-and-them language, "
            "and trains in a few minutes."
        ),
        requires=("torch",),
    ),
    "bert": Model(
        "ml.classifiers.bert:Bert",
        gettext_noop(
            "Downloads a language model and teaches it your decisions, which takes from "
            "minutes to hours without a graphics card."
        ),
        requires=("torch", "transformers"),
        uses_checkpoint=True,
    ),
}


def scorer_class(name: str) -> type[Scorer]:
    """Import the scorer of the model with this name."""
    if name not in MODELS:
        raise UserError(
            "There is no model called %(name)s. Choose one of %(names)s.",
            name=name,
            names=", ".join(MODELS),
        )
    if not MODELS[name].available:
        raise UserError(
            "The %(name)s model needs Mercek's train extra. Install it with "
            "`pip install '.[train]'` in Mercek's folder, or choose linear.",
            name=name,
        )
    return cast(type[Scorer], pkgutil.resolve_name(MODELS[name].scorer))
