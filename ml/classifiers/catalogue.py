"""The kinds of model, and what each must be able to do."""

import pkgutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, Self, cast, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from ml.classifiers.logbook import Logbook
from ml.classifiers.passages import Passage
from ml.classifiers.prediction import Attention
from ml.classifiers.settings import Settings
from ml.messages import UserError, gettext_noop

if TYPE_CHECKING:
    from ml.classifiers.examples import TrainingData


class Scorer(Protocol):
    """Judges single passages. Cutting, pooling and calibration are the same for all scorers."""

    @classmethod
    def fit(cls, data: "TrainingData", settings: Settings, log: Logbook) -> Self: ...

    @classmethod
    def load(cls, folder: Path) -> Self: ...

    @property
    def device(self) -> str: ...

    def save(self, folder: Path) -> None: ...

    def logits(self, passages: Sequence[Passage]) -> NDArray[np.float64]:
        """The log-odds that each passage is hateful, whichever others come with it."""


@runtime_checkable
class Attentive(Protocol):
    """A scorer that can tell which words it weighed."""

    def attention(self, passage: Passage) -> list[Attention]:
        """Offsets are into the passage's own text."""


@dataclass(frozen=True)
class Model:
    """A kind of model. Its scorer is named, not imported, because it may load torch."""

    scorer: str
    description: str
    options: tuple[str, ...] = ()
    """The `Settings` that it uses, besides the seed."""
    requires: tuple[str, ...] = ()
    """The optional libraries that training needs."""
    predicts_without: bool = True
    """Whether a trained model runs without them."""

    @property
    def available(self) -> bool:
        """Whether the libraries that it needs are installed."""
        return installed(self.requires)


FINE_TUNING = ("torch", "transformers", "onnxscript")
_SCHEDULE = ("epochs", "batch_size", "learning_rate")

MODELS: Mapping[str, Model] = {
    "auto": Model(
        "ml.classifiers.auto:Auto",
        gettext_noop(
            "The best that your decisions and your server allow. With a few hundred hateful "
            "articles it also teaches a language model, which may take an hour."
        ),
        options=("checkpoint", *_SCHEDULE),
    ),
    "linear": Model(
        "ml.classifiers.linear:Linear",
        gettext_noop("Learns which words and word parts signal hate speech, in seconds."),
    ),
    "han": Model(
        "ml.classifiers.han:Han",
        gettext_noop(
            "A small neural network that weighs words, sentences and us-and-them language, "
            "and trains in a few minutes."
        ),
        options=("feature_set_1", "feature_set_2", *_SCHEDULE),
        requires=("torch",),
        predicts_without=False,
    ),
    "bert": Model(
        "ml.classifiers.bert:Bert",
        gettext_noop(
            "Downloads a language model and teaches it your decisions, which takes from "
            "minutes to hours without a graphics card."
        ),
        options=("checkpoint", *_SCHEDULE),
        requires=FINE_TUNING,
    ),
    "hatetargetbert": Model(
        "ml.classifiers.bert:HateTargetBert",
        gettext_noop("The same language model, which is also told the patterns that it reads."),
        options=("checkpoint", *_SCHEDULE),
        requires=FINE_TUNING,
    ),
}


def installed(libraries: Sequence[str]) -> bool:
    return all(map(find_spec, libraries))


def scorer_class(name: str, *, training: bool = False) -> type[Scorer]:
    """Import the scorer of the model with this name."""
    if name not in MODELS:
        raise UserError(
            "There is no model called %(name)s. Choose one of %(names)s.",
            name=name,
            names=", ".join(MODELS),
        )
    model = MODELS[name]
    if not model.available and (training or not model.predicts_without):
        raise UserError(
            "The %(name)s model needs Mercek's train extra. Install it with "
            "`pip install '.[train]'` in Mercek's folder, or choose auto.",
            name=name,
        )
    return cast(type[Scorer], pkgutil.resolve_name(model.scorer))
