"""`auto`: a linear model reads every passage, and an encoder reads the suspect ones again.

Neither is shown which group a passage names, nor its capitals. The linear model alone is shown
names that are slurs, so that the encoder judges only what is said.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ml.classifiers.bert import Bert
from ml.classifiers.cascade import Cascade
from ml.classifiers.catalogue import FINE_TUNING, installed
from ml.classifiers.examples import Examples, TrainingData
from ml.classifiers.linear import Linear
from ml.classifiers.logbook import Logbook
from ml.classifiers.passages import Passage
from ml.classifiers.settings import DEFAULT_CHECKPOINT, Settings
from ml.messages import UserError, gettext_noop

if TYPE_CHECKING:
    from ml.classifiers.checkpoints import Checkpoint

CHECKPOINTS = (DEFAULT_CHECKPOINT, "FacebookAI/xlm-roberta-base")
"""In order of preference."""
ENOUGH_FOR_AN_ENCODER = 300
_LAYERS = 8
_FROZEN_SHARE = 0.25
_HARMLESS_PER_HATEFUL = 2.25
_FEWEST_HARMLESS = 2000
_CASCADE = "cascade.json"


class SecondStage(NamedTuple):
    encoder: Bert
    cascade: Cascade


@dataclass(frozen=True)
class Auto:
    linear: Linear
    second: SecondStage | None

    @classmethod
    def fit(cls, data: TrainingData, settings: Settings, log: Logbook) -> Self:
        train, dev = data.examples
        log.progress(gettext_noop("Training"), 0, 0)
        linear = Linear.of(train.disguised(keep_slurs=True))
        log.note(gettext_noop("A linear model reads every passage, with the group's name hidden."))
        checkpoint = _best_checkpoint(sum(bool(r.hateful) for r in data.train), settings, log)
        if not checkpoint:
            return cls(linear, None)

        checkpoint.network.freeze_lowest(_FROZEN_SHARE)
        to_learn, to_check = (_telling(part, settings.seed).disguised() for part in (train, dev))
        encoder = Bert.tuned(checkpoint, (to_learn, to_check), settings, log)
        log.progress(gettext_noop("Joining the two models"), 0, 0)
        quick = linear.logits(dev.disguised(keep_slurs=True).passages)
        cascade = Cascade.fit(dev, quick, encoder.logits(dev.disguised().passages))
        if not cascade:
            log.note(
                gettext_noop("%(name)s was taught too, but added nothing and was left out."),
                name=checkpoint.name,
            )
            return cls(linear, None)
        log.note(
            gettext_noop("The lowest %(layers)s layers of %(name)s read the suspect ones again."),
            layers=checkpoint.network.encoder.config.num_hidden_layers,
            name=checkpoint.name,
        )
        return cls(linear, SecondStage(encoder, cascade))

    @classmethod
    def load(cls, folder: Path) -> Self:
        second = None
        if (folder / _CASCADE).exists():
            cascade = Cascade.model_validate_json((folder / _CASCADE).read_bytes())
            second = SecondStage(Bert.load(folder), cascade)
        return cls(Linear.load(folder), second)

    @property
    def device(self) -> str:
        return self.second.encoder.device if self.second else self.linear.device

    def save(self, folder: Path) -> None:
        self.linear.save(folder)
        if self.second:
            self.second.encoder.save(folder)
            (folder / _CASCADE).write_text(self.second.cascade.model_dump_json(), "utf-8")

    def logits(self, passages: Sequence[Passage]) -> NDArray[np.float64]:
        quick = self.linear.logits([passage.disguised(keep_slurs=True) for passage in passages])
        if not self.second:
            return quick
        encoder, cascade = self.second
        suspects = cascade.suspects(passages, quick)
        slow = encoder.logits([passages[i].disguised() for i in suspects])
        return cascade.join(quick, suspects, slow)


def _best_checkpoint(hateful: int, settings: Settings, log: Logbook) -> "Checkpoint | None":
    """The one that the user named or, given enough labels, the first that can be had."""
    if not installed(FINE_TUNING):
        log.note(gettext_noop("It has no language model, for which Mercek needs its train extra."))
        return None
    if not settings.checkpoint and hateful < ENOUGH_FOR_AN_ENCODER:
        log.note(
            gettext_noop(
                "It has no language model, which takes %(needed)s hateful articles to train on. "
                "There were %(hateful)s."
            ),
            needed=ENOUGH_FOR_AN_ENCODER,
            hateful=hateful,
        )
        return None

    from ml.classifiers.checkpoints import fetch

    for name in [settings.checkpoint] if settings.checkpoint else CHECKPOINTS:
        try:
            return fetch(name, settings.seed, log.progress, most_layers=_LAYERS)
        except UserError as error:
            log.note(
                gettext_noop("The checkpoint %(checkpoint)s could not be had (%(cause)s)."),
                **error.values,
            )
    return None


def _telling(examples: Examples, seed: int) -> Examples:
    """The hateful passages, and of the harmless the most suspect and a sample of the others.

    Most are plainly harmless, and would take hours to teach the encoder nothing.
    """
    hateful, harmless = np.flatnonzero(examples.truth), np.flatnonzero(~examples.truth)
    wanted = max(int(_HARMLESS_PER_HATEFUL * len(hateful)), _FEWEST_HARMLESS)
    ranked = harmless[np.argsort(-examples.suspicion[harmless], kind="stable")]
    hardest, others = np.split(ranked, [wanted * 3 // 4])
    sample = np.random.default_rng(seed).permutation(others)[: wanted // 4]
    return examples.only(np.sort(np.concatenate([hateful, hardest, sample])))
