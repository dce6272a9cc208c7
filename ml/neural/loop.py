"""The training loop that every network shares."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn

from ml.messages import Progress, UserError, gettext_noop

Sample: TypeAlias = dict[str, Any]
"""One passage as lists of numbers. The length of its "tokens" decides which batch it joins."""

Plot: TypeAlias = Callable[[int, int, float, float | None], None]
"""Called with a step, the total, the mean loss since the last call, and at a check that on dev."""

_WARM_UP = 0.1
_CHECKS = 6
_POINTS_PER_CHECK = 6
_EARLIEST_CHECK = 40
_PATIENCE = 2
_BATCHES_SORTED_TOGETHER = 20


class Dataset(NamedTuple):
    samples: list[Sample]
    truth: NDArray[np.bool_]
    weights: NDArray[np.float64]


@dataclass(frozen=True)
class Schedule:
    epochs: int
    batch_size: int
    learning_rate: float


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def device_of(network: nn.Module) -> torch.device:
    return next(network.parameters()).device


def fit(
    network: nn.Module,
    train: Dataset,
    dev: Dataset,
    schedule: Schedule,
    seed: int,
    progress: Progress,
    plot: Plot,
) -> None:
    """Train a network that maps a list of samples to logits, and leave it at its best on `dev`."""
    device = best_device()
    network.to(device)
    torch.manual_seed(seed)
    steps = schedule.epochs * math.ceil(len(train.samples) / schedule.batch_size)
    # On a small dev set, a network that has barely begun may look best by luck.
    checks = {max(steps * n // _CHECKS, min(steps, _EARLIEST_CHECK)) for n in range(1, _CHECKS + 1)}
    learnt = {name: value for name, value in network.named_parameters() if value.requires_grad}
    optimizer = torch.optim.AdamW(learnt.values(), schedule.learning_rate, fused=True)
    scaler = torch.amp.GradScaler(device.type, enabled=device.type == "cuda")
    truth = torch.tensor(train.truth, dtype=torch.float32, device=device)
    weights = torch.tensor(_balanced(train), dtype=torch.float32, device=device)

    best: dict[str, torch.Tensor] = {}
    best_ranking, worse = 0.0, 0
    losses: list[torch.Tensor] = []
    for step, batch in enumerate(islice(_batches(train, schedule.batch_size, seed), steps), 1):
        progress(gettext_noop("Training"), step - 1, steps)
        rise, fall = step / (_WARM_UP * steps), (steps + 1 - step) / ((1 - _WARM_UP) * steps)
        optimizer.param_groups[0]["lr"] = schedule.learning_rate * min(rise, fall, 1)
        network.train()
        with _mixed_precision(device):
            output = network([train.samples[i] for i in batch])
        loss = nn.functional.binary_cross_entropy_with_logits(
            output.float(), truth[batch], weights[batch]
        )
        torch.autograd.backward(scaler.scale(loss))
        scaler.unscale_(optimizer)
        nn.utils.clip_grad_norm_(learnt.values(), 1.0)
        scaler.step(optimizer)
        scaler.update()
        optimizer.zero_grad()
        losses.append(loss.detach())

        ranking, dev_loss = _check(network, dev) if step in checks else (None, None)
        if step in checks or len(losses) * _CHECKS * _POINTS_PER_CHECK >= steps:
            if math.isfinite(mean := torch.stack(losses).mean().item()):
                plot(step, steps, mean, dev_loss)
            losses.clear()
        if ranking is not None:
            worse = 0 if ranking >= best_ranking else worse + 1
            if not worse:
                best_ranking = ranking
                best = {name: value.detach().clone() for name, value in learnt.items()}
            if worse == _PATIENCE:
                break
    if not best:
        raise UserError("Training did not converge. Try a lower --learning-rate.")
    network.load_state_dict(best, strict=False)


def logits(network: nn.Module, samples: Sequence[Sample]) -> NDArray[np.float64]:
    """Score samples. In float32 a score does not depend on the rest of its batch."""
    network.eval()
    order = sorted(range(len(samples)), key=lambda i: len(samples[i]["tokens"]))
    result = np.empty(len(samples))
    with torch.no_grad():
        for batch in _chunks(order, 32):
            result[batch] = network([samples[i] for i in batch]).float().cpu().numpy()
    return result


def _mixed_precision(device: torch.device) -> torch.autocast:
    if device.type == "cuda":
        # Unlike bfloat16, it is fast on every GPU.
        return torch.autocast("cuda", torch.float16)
    abilities = torch.cpu.get_capabilities()
    native = any(abilities.get(name) for name in ("avx512_bf16", "amx_bf16"))
    return torch.autocast("cpu", torch.bfloat16, enabled=native)


def _check(network: nn.Module, dev: Dataset) -> tuple[float, float | None]:
    """Average precision and the loss.

    The first decides, since a loss punishes the overconfidence that calibration later removes.
    """
    from sklearn.metrics import average_precision_score

    with _mixed_precision(device_of(network)):
        scores = logits(network, dev.samples)
    if not np.isfinite(scores).all():
        return -math.inf, None
    ranking = average_precision_score(dev.truth, scores, sample_weight=dev.weights)
    losses = np.logaddexp(0, np.where(dev.truth, -scores, scores))
    return float(ranking), float(np.average(losses, weights=_balanced(dev)))


def _balanced(data: Dataset) -> NDArray[np.float64]:
    """Go half way to equal classes: all the way, a rare class makes the gradients wild."""
    share = data.weights[data.truth].sum() / data.weights.sum()
    weights: NDArray[np.float64] = data.weights / np.sqrt(np.where(data.truth, share, 1 - share))
    weights /= weights.mean()
    return weights


def _batches(data: Dataset, size: int, seed: int) -> Iterator[list[int]]:
    """Endless shuffled batches, each of samples of about one length, so that little is padding."""
    draw = np.random.default_rng(seed)
    while True:
        shuffled = draw.permutation(len(data.samples)).tolist()
        batches = [
            batch
            for pool in _chunks(shuffled, size * _BATCHES_SORTED_TOGETHER)
            for batch in _chunks(sorted(pool, key=lambda i: len(data.samples[i]["tokens"])), size)
        ]
        yield from (batches[i] for i in draw.permutation(len(batches)))


def _chunks(items: list[int], size: int) -> list[list[int]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
