"""`bert` and `hatetargetbert`: a transformers checkpoint, fine-tuned on passages.

Training needs torch. Prediction needs it only to use a GPU.
"""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from ml.classifiers.catalogue import FINE_TUNING, installed
from ml.classifiers.examples import Examples, TrainingData
from ml.classifiers.graph import Graph
from ml.classifiers.logbook import Logbook
from ml.classifiers.passages import Passage
from ml.classifiers.settings import DEFAULT_CHECKPOINT, Settings
from ml.messages import gettext_noop
from ml.patterns import FEATURE_NAMES, find_patterns, pattern_features
from ml.text import normalize
from ml.turkish.capitals import lower

if TYPE_CHECKING:
    from ml.classifiers.checkpoints import Checkpoint
    from ml.neural.encoder import EncoderNetwork

_TOKENIZER, _GRAPH, _FOR_GPU = "tokenizer.json", "encoder.onnx", "encoder"
_MANY_PASSAGES = 12_000


@dataclass
class Bert:
    vocabulary: str
    """The tokenizer's JSON. A multilingual one takes a second to read, so that waits for a use."""
    graph: Graph
    on_gpu: "EncoderNetwork | None" = None

    FEATURES: ClassVar[int] = 0

    @classmethod
    def fit(cls, data: TrainingData, settings: Settings, log: Logbook) -> Self:
        from ml.classifiers.checkpoints import fetch

        name = settings.checkpoint or DEFAULT_CHECKPOINT
        checkpoint = fetch(name, settings.seed, log.progress, features=cls.FEATURES)
        log.note(gettext_noop("It is built on the checkpoint %(name)s."), name=name)
        return cls.tuned(checkpoint, data.examples, settings, log)

    @classmethod
    def tuned(
        cls,
        checkpoint: "Checkpoint",
        examples: tuple[Examples, Examples],
        settings: Settings,
        log: Logbook,
    ) -> Self:
        from ml.classifiers.neural import learn
        from ml.neural.export import to_onnx
        from ml.neural.loop import Schedule, device_of

        network, tokenizer = checkpoint.network, checkpoint.tokenizer
        # A narrower encoder needs larger steps: this is 6e-5 for a base-size BERT.
        rate = 0.046 / network.encoder.config.hidden_size
        epochs = 3 if len(examples[0].passages) < _MANY_PASSAGES else 2
        schedule = Schedule(epochs=epochs, batch_size=24, learning_rate=rate)
        learn(network, lambda p: cls._sample(tokenizer, p), examples, schedule, settings, log)

        log.progress(gettext_noop("Making the model fast"), 0, 0)
        on_gpu = network if device_of(network).type == "cuda" else None
        taught = (cls._sample(tokenizer, passage)["tokens"] for passage in examples[0].passages)
        graph = Graph(to_onnx(network, checkpoint.useful_tokens(taught)))
        return cls(tokenizer.to_str(), graph, on_gpu)

    @classmethod
    def load(cls, folder: Path) -> Self:
        scorer = cls((folder / _TOKENIZER).read_text("utf-8"), Graph(folder / _GRAPH))
        # Asking torch whether there is a GPU would cost every job seconds and a gigabyte.
        if (folder / _FOR_GPU).is_dir() and shutil.which("nvidia-smi") and installed(FINE_TUNING):
            from ml.classifiers.checkpoints import for_gpu

            scorer.on_gpu = for_gpu(folder / _FOR_GPU, cls.FEATURES)
        return scorer

    @property
    def device(self) -> str:
        return "cuda" if self.on_gpu else "cpu"

    def save(self, folder: Path) -> None:
        (folder / _TOKENIZER).write_text(self.vocabulary, "utf-8")
        self.graph.save(folder / _GRAPH)
        if self.on_gpu:
            self.on_gpu.save(folder / _FOR_GPU)

    def logits(self, passages: Sequence[Passage]) -> NDArray[np.float64]:
        samples = self.samples(passages)
        if self.on_gpu:
            from ml.classifiers.neural import logits

            return logits(self.on_gpu, samples)
        return self.graph.logits(samples)

    def samples(self, passages: Sequence[Passage]) -> list[dict[str, Any]]:
        """The numbers that the encoder reads."""
        return [self._sample(self._tokenizer, passage) for passage in passages]

    @cached_property
    def _tokenizer(self) -> Tokenizer:
        return Tokenizer.from_str(self.vocabulary)

    @classmethod
    def _sample(cls, tokenizer: Tokenizer, passage: Passage) -> dict[str, Any]:
        words = normalize(passage.text).split()
        # Checkpoints learnt from cased text, but shred a word in capitals into single letters.
        text = " ".join(lower(word) if word.isupper() else word for word in words)
        return {"tokens": tokenizer.encode(text).ids, "features": cls._features(passage)}

    @staticmethod
    def _features(passage: Passage) -> list[float]:
        return []


class HateTargetBert(Bert):
    """Uludoğan et al. (2024): the encoder's summary is joined with the pattern features."""

    FEATURES = len(FEATURE_NAMES)

    @staticmethod
    def _features(passage: Passage) -> list[float]:
        return pattern_features(find_patterns(passage.text, passage.mentions, passage.lexicon))
