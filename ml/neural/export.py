"""A fine-tuned encoder as an ONNX graph in int8, which a CPU runs without torch."""

import logging
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import onnx
import torch
from onnx_ir.passes.common import ClearMetadataAndDocStringPass
from torch import nn

from ml.logs import root_logger_kept
from ml.neural.encoder import EncoderNetwork

with root_logger_kept():
    from onnxruntime.quantization.matmul_nbits_quantizer import MatMulNBitsQuantizer


def to_onnx(network: EncoderNetwork, kept_tokens: Sequence[int]) -> bytes:
    """A graph from one passage's `tokens` and `features` to its logit.

    It holds the vectors of the kept tokens alone, and reads every other token as the first.
    """
    encoder = network.cpu().eval().encoder
    whole = encoder.get_input_embeddings()
    assert isinstance(whole, nn.Embedding)
    encoder.set_input_embeddings(_Trimmed(whole.weight.detach(), kept_tokens))
    try:
        with _quiet():
            return _rounded(_exported(network, kept_tokens[0]))
    finally:
        encoder.set_input_embeddings(whole)


def _exported(network: EncoderNetwork, token: int) -> onnx.ModelProto:
    program = torch.onnx.export(
        _OnePassage(network).eval(),
        (torch.full((1, 7), token), torch.zeros(1, network.features or 1)),
        input_names=["tokens", "features"],
        dynamic_shapes=({1: torch.export.Dim.DYNAMIC}, None),
        verbose=False,
    )
    assert program is not None
    # The exporter notes its stack traces, with this machine's paths.
    ClearMetadataAndDocStringPass()(program.model)
    return program.model_proto


def _rounded(exact: onnx.ModelProto) -> bytes:
    """Weights and activations in int8, with a scale for each block of 128.

    One scale for a whole tensor is faster, but an encoder's few huge activations then drown the
    rest, and the error is five times as large.
    """
    quantizer = MatMulNBitsQuantizer(
        exact, bits=8, block_size=128, is_symmetric=True, accuracy_level=4
    )
    quantizer.process()
    graph: bytes = quantizer.model.model.SerializeToString()
    return graph


class _OnePassage(nn.Module):
    """Alone, a passage needs no padding and no mask."""

    def __init__(self, network: EncoderNetwork) -> None:
        super().__init__()
        self.network = network

    def forward(self, tokens: torch.Tensor, features: torch.Tensor) -> torch.Tensor:
        states = self.network.encoder(input_ids=tokens).last_hidden_state
        return self.network.judge(states.mean(1), features)


class _Trimmed(nn.Module):
    """Some rows of an embedding table, each in int8 with a scale of its own."""

    def __init__(self, table: torch.Tensor, kept: Sequence[int]) -> None:
        super().__init__()
        vectors = table[list(kept)]
        rows = torch.zeros(len(table), dtype=torch.int32)
        rows[list(kept)] = torch.arange(len(kept), dtype=torch.int32)
        self.rows = nn.Buffer(rows)
        self.scales = nn.Buffer(vectors.abs().amax(1, keepdim=True).clamp_min(1e-12) / 127)
        self.vectors = nn.Buffer((vectors / self.scales).round().to(torch.int8))

    def forward(self, tokens: torch.Tensor) -> torch.Tensor:
        rows = self.rows[tokens].long()
        return self.vectors[rows].float() * self.scales[rows]


@contextmanager
def _quiet() -> Iterator[None]:
    """The exporter and the quantiser give advice that users can't act on."""
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(logging.NOTSET)
