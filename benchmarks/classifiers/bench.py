"""The data sets, and the models that are trained on them through `python -m ml`."""

import json
import os
import random
import subprocess
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from ml.lexicon import starter_lexicon
from ml.mentions import find_mentions
from ml.records import Record, Rejected, read_records

NEGATIVES = 700


@dataclass
class Bench:
    """A model that is in `work` already is not trained again."""

    data: Path
    work: Path
    split: str
    checkpoint: str

    def records(self, name: str, split: str | None = None) -> list[Record]:
        rows = read_records(self.data / name / f"{split or self.split}.jsonl.gz", Record)
        return [row[1] for row in rows if not isinstance(row, Rejected)]

    @cached_property
    def news(self) -> list[Record]:
        """The news that names a group, shuffled. The first `NEGATIVES` are for training."""
        lexicon = starter_lexicon()
        naming = [r for r in self.records("press", "news") if find_mentions(r.text, lexicon)]
        random.Random(0).shuffle(naming)
        return [record.model_copy(update={"hateful": False}) for record in naming]

    def model(self, kind: str, source: str, *options: str) -> Path:
        """Train on a data set without its `passage`, or on "tweets_and_news"."""
        folder = self.work / f"{kind}-{source}"
        if not folder.exists():
            name = "hate_tweets" if source == "tweets_and_news" else source
            train = self.records(name, "train") + (self.news[:NEGATIVES] if name != source else [])
            files = [
                self.write(
                    f"{folder.name}-{split}", (r.model_copy(update={"spans": ()}) for r in rs)
                )
                for split, rs in (("train", train), ("dev", self.records(name, "dev")))
            ]
            before = _children_seconds()
            arguments = ("--model", kind, "--train", files[0], "--dev", files[1], "--out", folder)
            # Only on one thread is CPU time the work done, whatever else the machine does.
            ml("train", *arguments, *options, environment={"OMP_NUM_THREADS": "1"})
            folder.with_suffix(".seconds").write_text(str(round(_children_seconds() - before)))
        return folder

    def training_seconds(self, model: Path) -> int:
        return int(model.with_suffix(".seconds").read_text())

    def evaluate(self, model: Path, records: Iterable[Record]) -> dict[str, Any]:
        return ml("evaluate", model, self.write(f"{model.name}-input", records))[0]

    def flags(self, model: Path, records: Iterable[Record]) -> list[bool]:
        rows = ml("predict", model, self.write(f"{model.name}-input", records))
        return [row["hateful"] for row in rows]

    def write(self, name: str, records: Iterable[Record]) -> Path:
        path = self.work / f"{name}.jsonl"
        path.write_text("".join(f"{record.model_dump_json()}\n" for record in records), "utf-8")
        return path


def ml(*arguments: object, environment: dict[str, str] | None = None) -> list[dict[str, Any]]:
    command = [sys.executable, "-m", "ml", *map(str, arguments)]
    output = subprocess.check_output(command, env=os.environ | (environment or {}))
    return [json.loads(line) for line in output.splitlines()]


def _children_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system
