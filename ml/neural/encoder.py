"""A transformers encoder with one logit on top."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

import torch
from safetensors.torch import load_file, save_file
from torch import nn
from transformers import AutoConfig, AutoModel, PreTrainedModel

from ml.neural.loop import Sample, best_device, device_of

_HEAD = "head.safetensors"
_JOINT_WIDTH = 128


class EncoderNetwork(nn.Module):
    """Averages over the tokens, since not every checkpoint has trained its [CLS] position.

    A sample has "tokens" and "features", which join the average before the head.
    """

    def __init__(self, encoder: PreTrainedModel, features: int = 0) -> None:
        super().__init__()
        self.encoder = encoder
        self.features = features
        # They are most of a multilingual model, and on a few thousand passages they overfit.
        encoder.get_input_embeddings().requires_grad_(False)
        self.dropout = nn.Dropout(0.1)
        width = encoder.config.hidden_size + features
        joint = [nn.Linear(width, _JOINT_WIDTH), nn.ReLU(), nn.Dropout(0.1)] if features else []
        self.head = nn.Sequential(*joint, nn.Linear(_JOINT_WIDTH if joint else width, 1))

    @classmethod
    def pretrained(cls, checkpoint: str, features: int = 0, most_layers: int | None = None) -> Self:
        """The checkpoint's lowest layers, or all, under a new head."""
        config = AutoConfig.from_pretrained(checkpoint, trust_remote_code=False)
        if most_layers:
            config.num_hidden_layers = min(config.num_hidden_layers, most_layers)
            if kinds := getattr(config, "layer_types", None):
                config.layer_types = kinds[:most_layers]
        # On a CPU, dropping attention weights is slow, and so is fused attention's backward pass.
        config.attention_probs_dropout_prob = 0.0
        encoder = AutoModel.from_pretrained(
            checkpoint,
            config=config,
            dtype=torch.float32,
            attn_implementation="eager" if best_device().type == "cpu" else None,
            trust_remote_code=False,
        )
        return cls(encoder, features)

    @classmethod
    def load(cls, folder: Path, features: int) -> Self:
        encoder = AutoModel.from_pretrained(
            folder, local_files_only=True, use_safetensors=True, trust_remote_code=False
        )
        network = cls(encoder, features)
        network.head.load_state_dict(load_file(folder / _HEAD))
        return network

    def save(self, folder: Path) -> None:
        self.encoder.save_pretrained(folder)
        save_file(self.head.state_dict(), folder / _HEAD)

    def freeze_lowest(self, share: float) -> None:
        """The lowest layers read spelling and need not learn. That spares their backward pass."""
        depth = self.encoder.config.num_hidden_layers
        for module in self.encoder.modules():
            if isinstance(module, nn.ModuleList) and len(module) == depth:
                module[: int(share * depth)].requires_grad_(False)
                getattr(self.encoder, "embeddings", nn.Identity()).requires_grad_(False)

    def forward(self, samples: Sequence[Sample]) -> torch.Tensor:
        device = device_of(self)
        rows = [torch.tensor(sample["tokens"]) for sample in samples]
        padded = nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=-1)
        # The CPU compiles a kernel for each shape, and a GPU likes multiples of 8.
        padded = nn.functional.pad(padded, (0, -padded.shape[1] % 8), value=-1).to(device)
        mask = padded >= 0
        tokens = padded.where(mask, self.encoder.config.pad_token_id or 0)
        states = self.encoder(input_ids=tokens, attention_mask=mask.long()).last_hidden_state
        mean = (states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)
        return self.judge(mean, torch.tensor([s["features"] for s in samples], device=device))

    def judge(self, mean: torch.Tensor, features: torch.Tensor) -> torch.Tensor:
        joined = torch.cat([mean, features], 1) if self.features else mean
        logits: torch.Tensor = self.head(self.dropout(joined))
        return logits.squeeze(1)
