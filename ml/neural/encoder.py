"""A transformers encoder with one logit on top."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

import torch
from safetensors.torch import load_file, save_file
from torch import nn
from transformers import AutoModel, PreTrainedModel

from ml.neural.loop import Sample, device_of


class EncoderNetwork(nn.Module):
    """Averages over the tokens, since not every checkpoint has trained its [CLS] position."""

    def __init__(self, encoder: PreTrainedModel) -> None:
        super().__init__()
        self.encoder = encoder
        # They are most of a multilingual model, and on a few thousand passages they overfit.
        encoder.get_input_embeddings().requires_grad_(False)
        self.dropout = nn.Dropout(0.1)
        self.head = nn.Linear(encoder.config.hidden_size, 1)

    @classmethod
    def pretrained(cls, checkpoint: str) -> Self:
        return cls(
            AutoModel.from_pretrained(checkpoint, dtype=torch.float32, trust_remote_code=False)
        )

    @classmethod
    def load(cls, folder: Path) -> Self:
        network = cls(
            AutoModel.from_pretrained(
                folder, local_files_only=True, use_safetensors=True, trust_remote_code=False
            )
        )
        network.head.load_state_dict(load_file(folder / "head.safetensors"))
        return network

    def save(self, folder: Path) -> None:
        self.encoder.save_pretrained(folder)
        save_file(self.head.state_dict(), folder / "head.safetensors")

    def forward(self, samples: Sequence[Sample]) -> torch.Tensor:
        rows = [torch.tensor(sample["tokens"]) for sample in samples]
        padded = nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=-1)
        # The CPU compiles a kernel for each shape, and a GPU likes multiples of 8.
        padded = nn.functional.pad(padded, (0, -padded.shape[1] % 8), value=-1).to(device_of(self))
        mask = padded >= 0
        tokens = padded.where(mask, self.encoder.config.pad_token_id or 0)
        states = self.encoder(input_ids=tokens, attention_mask=mask.long()).last_hidden_state
        mean = (states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)
        logits: torch.Tensor = self.head(self.dropout(mean))
        return logits.squeeze(1)
