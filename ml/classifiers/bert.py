"""`bert`: a transformers checkpoint, fine-tuned on passages."""

import logging
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import torch
import transformers
from transformers import AutoTokenizer, PreTrainedTokenizerBase

from ml.classifiers.examples import TrainingData
from ml.classifiers.neural import NeuralScorer
from ml.classifiers.passages import Passage
from ml.classifiers.settings import Settings
from ml.messages import Progress, UserError, gettext_noop
from ml.neural.encoder import EncoderNetwork
from ml.neural.loop import Sample, Schedule, logits
from ml.text import fold, normalize

_FOLDER = "encoder"

# Their bars and their reports on unused weights would bury our own progress and errors.
transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
for _library in ("transformers", "huggingface_hub"):
    logging.getLogger(_library).setLevel(logging.CRITICAL)


@dataclass
class Bert(NeuralScorer):
    tokenizer: PreTrainedTokenizerBase
    network: EncoderNetwork

    @classmethod
    def fit(cls, data: TrainingData, settings: Settings, progress: Progress) -> Self:
        progress(gettext_noop("Fetching the checkpoint"), 0, 0)
        torch.manual_seed(settings.seed)
        scorer = cls._pretrained(settings.checkpoint)
        # A narrower encoder needs larger steps: this is 5e-5 for a base-size BERT.
        rate = 0.04 / scorer.network.head.in_features
        scorer.learn(
            data, Schedule(epochs=3, batch_size=32, learning_rate=rate), settings, progress
        )
        return scorer

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(_tokenizer(str(folder / _FOLDER)), EncoderNetwork.load(folder / _FOLDER))

    def save(self, folder: Path) -> None:
        self.network.save(folder / _FOLDER)
        self.tokenizer.save_pretrained(folder / _FOLDER)

    def encode(self, passage: Passage) -> Sample:
        return self._sample(passage.text)

    def _sample(self, text: str) -> Sample:
        # Checkpoints learnt from cased text, but shred a word in capitals into single letters.
        text = " ".join(fold(word) if word.isupper() else word for word in normalize(text).split())
        # This leaves room for padding. With the usual 512, a passage never gets near the limit.
        limit = self.network.encoder.config.max_position_embeddings - 8
        return {"tokens": self.tokenizer(text, truncation=True, max_length=limit)["input_ids"]}

    @classmethod
    def _pretrained(cls, checkpoint: str) -> Self:
        try:
            network = EncoderNetwork.pretrained(checkpoint)
            scorer = cls(_tokenizer(checkpoint), network)
            logits(network, [scorer._sample("deneme")])
        # The hub, the network and each kind of model fail in their own ways.
        except Exception as error:
            raise UserError(
                "The checkpoint %(checkpoint)s can't be loaded (%(cause)s). Give another hub "
                "name or a folder with --checkpoint, or choose a model that needs none.",
                checkpoint=checkpoint,
                cause=str(error).strip().split("\n")[0].split(". ")[0].rstrip(".")[:200],
            ) from error
        return scorer


def _tokenizer(checkpoint: str) -> PreTrainedTokenizerBase:
    tokenizer: PreTrainedTokenizerBase
    tokenizer = AutoTokenizer.from_pretrained(checkpoint, trust_remote_code=False)
    # Without its files, transformers builds a tokenizer that knows no word.
    if len(tokenizer) <= len(tokenizer.all_special_ids):
        raise ValueError("it has no tokenizer")
    return tokenizer
