"""Triage on simulated streams in which 2% are hateful: python -m benchmarks.triage DATA.

`linear` is trained on ever more labels from hate_tweets/train. The streams are drawn, with
replacement, from its dev and test, which no model here learns from. The threshold and the estimate
are those of the site. The result is Markdown tables.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ml import classifiers
from ml.classifiers.calibration import Floats
from ml.lexicon import starter_lexicon
from ml.records import LabelledRecord, Record, Rejected, read_records
from ml.triage import Reading, choose_threshold, estimate_missed

PREVALENCE = 0.02
RANDOM_SHARE = 0.05
DEV_SHARE = 0.15 / 0.85
LABELS = (500, 1000, 2000, 4000, 5900)
TRAINING_SEEDS = 3
HATEFUL_DRAWN = (45, 100, 300)
STREAMS = (20_000, 60_000, 240_000)
IMPORTED = 100
REPETITIONS = 500


class Scored(NamedTuple):
    """One model's scores for the tweets that streams are made of."""

    hateful: Floats
    harmless: Floats
    flag_at: float

    def stream(self, size: int, draw: np.random.Generator) -> tuple[Floats, NDArray[np.bool_]]:
        truth = draw.random(size) < PREVALENCE
        scores = draw.choice(self.harmless, size)
        scores[truth] = draw.choice(self.hateful, truth.sum())
        return scores, truth


def load(data: Path, *splits: str) -> dict[bool, list[Record]]:
    files = [data / "hate_tweets" / f"{split}.jsonl.gz" for split in splits]
    rows = (row for file in files for row in read_records(file, LabelledRecord))
    records = [row[1] for row in rows if not isinstance(row, Rejected)]
    return {label: [r for r in records if r.hateful is label] for label in (True, False)}


def train(
    labels: int, seed: int, source: dict[bool, list[Record]], pool: dict[bool, list[Record]]
) -> Scored:
    """A seed's larger sets hold its smaller ones, as when votes come in."""
    train_part: list[Record] = []
    dev_part: list[Record] = []
    for hateful, share in ((True, PREVALENCE), (False, 1 - PREVALENCE)):
        order = np.random.default_rng(seed).permutation(len(source[hateful]))
        chosen = [source[hateful][index] for index in order[: round(labels * share)]]
        cut = round(len(chosen) * DEV_SHARE)
        dev_part += chosen[:cut]
        train_part += chosen[cut:]
    with TemporaryDirectory() as folder:
        out, lexicon = Path(folder, "model"), starter_lexicon()
        model = classifiers.train("linear", train_part, dev_part, out, lexicon=lexicon)
    scores = {label: np.array([p.score for p in model.predict(pool[label])]) for label in pool}
    return Scored(scores[True], scores[False], model.manifest.threshold)


def growth(models: Sequence[Scored], recall: float, drawn: int) -> str:
    """The mean saving, and how often the recall is reached, with so many hateful ones drawn."""
    draw, saved, reached = np.random.default_rng(0), [], []
    for model in models:
        for _ in range(REPETITIONS):
            sample = draw.choice(model.hateful, drawn).tolist()
            threshold = choose_threshold(recall, sample, flag_at=model.flag_at)
            assert threshold
            missed, spared = ((part < threshold.score).mean() for part in model[:2])
            saved.append((1 - RANDOM_SHARE) * (PREVALENCE * missed + (1 - PREVALENCE) * spared))
            reached.append(1 - missed >= recall)
    return f"{np.mean(saved):.0%} ({np.mean(reached):.0%})"


def coverage(model: Scored, recall: float, size: int) -> list[str]:
    """The random share of each stream both chooses the threshold and judges it, as on the site."""
    draw, runs = np.random.default_rng(0), []
    for _ in range(REPETITIONS):
        scores, truth = model.stream(size, draw)
        drawn = draw.random(size) < RANDOM_SHARE
        imported = draw.choice(model.hateful, IMPORTED).tolist()
        found = scores[drawn & truth].tolist()
        threshold = choose_threshold(recall, found, imported, flag_at=model.flag_at)
        assert threshold
        aside = truth[~drawn & (scores < threshold.score)]
        share = list(map(Reading, scores[drawn].tolist(), truth[drawn].tolist()))
        if missed := estimate_missed(share, threshold.score, len(aside)):
            covers = missed.low <= aside.sum() <= missed.high
            runs.append((covers, threshold.provisional, len(aside), aside.sum(), *missed[:3]))
    covered, provisional, aside_count, true, estimate, low, high = np.mean(runs, axis=0)
    return [
        f"{provisional:.0%}",
        *(f"{mean:,.0f}" for mean in (aside_count, true, estimate)),
        f"{low:.0f} to {high:.0f}",
        f"{covered:.1%} of {len(runs)}",
    ]


def row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def head(*cells: str) -> None:
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with hate_tweets/")
    data = parser.parse_args().data
    source, pool = load(data, "train"), load(data, "dev", "test")

    cases = [(0.95, drawn) for drawn in HATEFUL_DRAWN] + [(0.9, 100), (0.8, 100)]
    print("Reading saved (how often the recall is reached), by recall and hateful articles drawn")
    head("Labels (hateful)", *(f"{recall:.0%}, {drawn} drawn" for recall, drawn in cases))
    for labels in LABELS:
        models = [train(labels, seed, source, pool) for seed in range(TRAINING_SEEDS)]
        cells = (growth(models, *case) for case in cases)
        row(f"{labels:,} ({labels * PREVALENCE:.0f})", *cells)

    columns = ("Provisional", "Set aside", "Hateful among them", "Estimate", "Interval", "Covers")
    head("Stream", "Recall", *columns)
    for size in STREAMS:
        for recall in (0.95, 0.8):
            row(f"{size:,}", f"{recall:.0%}", *coverage(models[0], recall, size))


if __name__ == "__main__":
    main()
