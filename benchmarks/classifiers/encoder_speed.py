"""One checkpoint on the same tokens, through Mercek and through stock transformers in float32."""

import random
import time
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import numpy as np
import torch
from sklearn.metrics import f1_score
from transformers import AutoModelForSequenceClassification

from benchmarks.classifiers.bench import Bench
from benchmarks.classifiers.tables import header, row
from ml.classifiers import Settings
from ml.classifiers.bert import Bert
from ml.classifiers.calibration import Calibration, best_threshold
from ml.classifiers.checkpoints import fetch
from ml.classifiers.examples import TrainingData
from ml.classifiers.logbook import Logbook
from ml.classifiers.passages import Passage
from ml.lexicon import starter_lexicon
from ml.messages import no_progress

T = TypeVar("T")
_STOCK_STEPS = 30
_BATCH = 24


def encoder_speed(bench: Bench) -> None:
    """It trains `bert` for one epoch here, because a model's folder keeps only the int8 weights."""
    torch.set_num_threads(1)
    lexicon = starter_lexicon()
    parts = (bench.records("hate_tweets", split) for split in ("train", "dev"))
    examples = TrainingData(next(parts), next(parts), lexicon, no_progress).examples
    checkpoint = fetch(bench.checkpoint, 0, no_progress)
    clock: list[float] = []
    log = Logbook(progress=lambda stage, done, total: clock.extend(_tick(stage)))
    bert = Bert.tuned(checkpoint, examples, Settings(epochs=1), log)

    header(f"{bench.checkpoint}, per CPU second", "", "Mercek", "Stock float32", "Ratio")
    ours = len(examples[0].passages) / (clock[-1] - clock[0])
    stock = _stock_training(bench.checkpoint, bert.samples(examples[0].passages))
    row("Training, passages", round(ours, 1), round(stock, 1), f"{ours / stock:.1f}")

    tweets = bench.records("hate_tweets")
    samples = bert.samples([Passage(tweet.text, None, (), 1, lexicon) for tweet in tweets])
    network = checkpoint.network.eval()
    network.encoder.set_attn_implementation("sdpa")
    bert.graph.logits(samples[:1])
    with torch.inference_mode():
        batches = [samples[start : start + _BATCH] for start in range(0, len(samples), _BATCH)]
        exact, stock = _timed(lambda: torch.cat([network(batch) for batch in batches]).numpy())
    rounded, ours = _timed(lambda: bert.graph.logits(samples))
    rates = (round(len(samples) / seconds) for seconds in (ours, stock))
    row("Prediction, passages", *rates, f"{stock / ours:.1f}")

    truth, dev = [bool(tweet.hateful) for tweet in tweets], examples[1]
    dev_logits = bert.logits(dev.passages)
    calibration = Calibration.fit(dev_logits, dev.truth)
    threshold = best_threshold(calibration(dev_logits))
    flags = (calibration(np.asarray(logits, float)) >= threshold for logits in (rounded, exact))
    row("Macro F1", *(float(f1_score(truth, flagged, average="macro")) for flagged in flags), "")


def _tick(stage: str) -> list[float]:
    """From the first step to the export, so that the checks on dev count as our training."""
    return [time.process_time()] if stage in ("Training", "Making the model fast") else []


def _stock_training(name: str, samples: Sequence[dict[str, Any]]) -> float:
    """Shuffled batches padded to their longest, and AdamW on every weight."""
    model = AutoModelForSequenceClassification.from_pretrained(name, dtype=torch.float32).train()
    optimizer = torch.optim.AdamW(model.parameters(), 5e-5, fused=True)
    draw = random.Random(0)

    def step() -> None:
        rows = [torch.tensor(sample["tokens"]) for sample in draw.sample(samples, _BATCH)]
        tokens = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=-1)
        labels = torch.arange(_BATCH) % 2
        model(tokens.clamp_min(0), (tokens >= 0).long(), labels=labels).loss.backward()
        optimizer.step()
        optimizer.zero_grad()

    step()
    return _STOCK_STEPS * _BATCH / sum(_timed(step)[1] for _ in range(_STOCK_STEPS))


def _timed(work: Callable[[], T]) -> tuple[T, float]:
    start = time.process_time()
    return work(), time.process_time() - start
