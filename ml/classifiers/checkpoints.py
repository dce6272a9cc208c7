"""Pretrained encoders, from the Hugging Face hub or from a folder."""

import logging
import re
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import torch
import transformers
from tokenizers import Tokenizer
from transformers import AutoTokenizer

from ml.messages import Progress, UserError, gettext_noop
from ml.neural.encoder import EncoderNetwork
from ml.neural.loop import best_device, logits

_FOREIGN_LETTER = re.compile(r"[^\W\d_a-zA-ZçğıöşüâîûÇĞİÖŞÜÂÎÛ]")

# Their bars and their reports on unused weights would bury our own progress and errors.
transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
for _library in ("transformers", "huggingface_hub"):
    logging.getLogger(_library).setLevel(logging.CRITICAL)


class Checkpoint(NamedTuple):
    name: str
    tokenizer: Tokenizer
    network: EncoderNetwork
    unknown: int
    """The token for what the tokenizer can't spell."""

    def useful_tokens(self, taught: Iterable[list[int]]) -> list[int]:
        """The unknown token, then those that training used or that Turkish letters can spell.

        The others are over half of a multilingual checkpoint.
        """
        tokens = list(self.tokenizer.get_vocab().values())
        texts = self.tokenizer.decode_batch([[token] for token in tokens])
        turkish = (t for t, s in zip(tokens, texts, strict=True) if not _FOREIGN_LETTER.search(s))
        return [self.unknown, *sorted({*turkish, *chain.from_iterable(taught)} - {self.unknown})]


def fetch(
    name: str, seed: int, progress: Progress, *, features: int = 0, most_layers: int | None = None
) -> Checkpoint:
    """A checkpoint under a new head, tried on one word."""
    progress(gettext_noop("Fetching the checkpoint"), 0, 0)
    torch.manual_seed(seed)
    try:
        network = EncoderNetwork.pretrained(name, features, most_layers)
        loaded = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        # Without its files, transformers builds a tokenizer that knows no word.
        if len(loaded) <= len(loaded.all_special_ids):
            raise ValueError("it has no tokenizer")
        tokenizer: Tokenizer = loaded.backend_tokenizer
        tokenizer.no_padding()
        # This leaves room for padding. With the usual 512, a passage never gets near the limit.
        tokenizer.enable_truncation(network.encoder.config.max_position_embeddings - 16)
        logits(network, [{"tokens": tokenizer.encode("deneme").ids, "features": [0.0] * features}])
    # The hub, the network and each kind of model fail in their own ways.
    except Exception as error:
        raise UserError(
            "The checkpoint %(checkpoint)s can't be loaded (%(cause)s). Give another hub "
            "name or a folder with --checkpoint, or choose a model that needs none.",
            checkpoint=name,
            cause=str(error).strip().split("\n")[0].split(". ")[0].rstrip(".")[:200],
        ) from error
    return Checkpoint(name, tokenizer, network, loaded.unk_token_id or 0)


def for_gpu(folder: Path, features: int) -> EncoderNetwork | None:
    """The network that training on a GPU saved, if there is a GPU here too."""
    return EncoderNetwork.load(folder, features) if best_device().type == "cuda" else None
