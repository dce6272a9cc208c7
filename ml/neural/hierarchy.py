"""The hierarchical attention network of Hüsünbeyi (2020), sections 4.3 and 4.5.2."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import accumulate, chain
from pathlib import Path
from typing import Self

import torch
from safetensors.torch import load_file, save_file
from torch import nn
from torch.nn.utils import rnn

from ml.neural.loop import Sample, device_of

_GRU_UNITS = 100
_WIDTH = 2 * _GRU_UNITS


@dataclass(frozen=True)
class Shape:
    """A feature set that is switched off has size 0."""

    subwords: int
    vector_size: int
    feature_set_1: int
    feature_set_2: int


class AttentiveGru(nn.Module):
    """Reads sequences both ways, and sums each with the weights that attention gives its items."""

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.gru = nn.GRU(inputs, _GRU_UNITS, batch_first=True, bidirectional=True)
        self.attention = nn.Sequential(
            nn.Linear(_WIDTH, _WIDTH), nn.Tanh(), nn.Linear(_WIDTH, 1, bias=False)
        )

    def forward(self, items: torch.Tensor, lengths: list[int]) -> tuple[torch.Tensor, torch.Tensor]:
        """The sum of each sequence, and the weight of each item."""
        sizes = torch.tensor(lengths)
        mask = (torch.arange(max(lengths)) < sizes[:, None]).to(items.device)
        padded = items.new_zeros(*mask.shape, items.shape[1])
        padded[mask] = items
        packed = rnn.pack_padded_sequence(padded, sizes, batch_first=True, enforce_sorted=False)
        states, _ = rnn.pad_packed_sequence(self.gru(packed)[0], batch_first=True)
        weights = self.attention(states).masked_fill(~mask[..., None], -torch.inf).softmax(1)
        return (weights * states).sum(1), weights[mask][:, 0]


class HierarchicalNetwork(nn.Module):
    """Subwords make words, words make sentences, and sentences make a passage.

    A sample has "tokens" (the subwords of each word), "sentences" (how many words each has),
    "feature_set_1" and "feature_set_2".
    """

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        self.vectors = nn.EmbeddingBag(shape.subwords, shape.vector_size, mode="mean")
        self.noise = nn.Dropout(0.3)
        self.words = AttentiveGru(shape.vector_size)
        self.sentences = AttentiveGru(_WIDTH)
        if shape.feature_set_1:
            self.paragraph = nn.Sequential(*_dense(shape.feature_set_1), *_dense(_WIDTH))
            self.join = nn.Sequential(*_dense(2 * _WIDTH))
        self.head = nn.Sequential(
            *_dense(_WIDTH + shape.feature_set_2), nn.Dropout(0.2), nn.Linear(_WIDTH, 1)
        )

    @classmethod
    def load(cls, folder: Path) -> Self:
        network = cls(Shape(**json.loads((folder / "han.json").read_bytes())))
        network.load_state_dict(load_file(folder / "han.safetensors"))
        return network

    def save(self, folder: Path) -> None:
        (folder / "han.json").write_text(json.dumps(asdict(self.shape)), "utf-8")
        # On a GPU a GRU's weights share one buffer, which safetensors refuses.
        weights = {name: value.cpu().clone() for name, value in self.state_dict().items()}
        save_file(weights, folder / "han.safetensors")

    def forward(self, samples: Sequence[Sample]) -> torch.Tensor:
        passages, _ = self._read(samples)
        if self.shape.feature_set_1:
            paragraphs = self.paragraph(self._tensor([s["feature_set_1"] for s in samples]))
            passages = self.join(torch.cat([passages, paragraphs], 1))
        if self.shape.feature_set_2:
            ratios = self._tensor([sample["feature_set_2"] for sample in samples]).float()
            passages = torch.cat([passages, ratios], 1)
        logits: torch.Tensor = self.head(passages)
        return logits.squeeze(1)

    @torch.no_grad()
    def attention(self, sample: Sample) -> list[float]:
        """For each word, its weight in its sentence times its sentence's in the passage."""
        return self.eval()._read([sample])[1].tolist()

    def _read(self, samples: Sequence[Sample]) -> tuple[torch.Tensor, torch.Tensor]:
        words = [word for sample in samples for word in sample["tokens"]]
        starts = [0, *accumulate(map(len, words[:-1]))]
        vectors = self.vectors(self._tensor(list(chain(*words))), self._tensor(starts))
        lengths = [length for sample in samples for length in sample["sentences"]]
        sentences, of_words = self.words(self.noise(vectors), lengths)
        passages, of_sentences = self.sentences(sentences, [len(s["sentences"]) for s in samples])
        return passages, of_words * of_sentences.repeat_interleave(self._tensor(lengths))

    def _tensor(self, values: list[int] | list[list[float]]) -> torch.Tensor:
        return torch.tensor(values, device=device_of(self))


def _dense(inputs: int) -> list[nn.Module]:
    return [nn.Linear(inputs, _WIDTH), nn.ReLU()]
