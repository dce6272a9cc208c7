"""Quality and speed of the classifiers, measured through `python -m ml`.

python -m benchmarks.classifiers DATA [--models linear han bert] [--checkpoint NAME]

DATA holds hate_tweets/, long_articles/ and press/. The result is Markdown tables.
"""

import argparse
import gzip
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

from ml.classifiers import DEFAULT_CHECKPOINT, MODELS
from ml.records import Record, Rejected, read_records

COLUMNS = {
    "macro_f1": "Macro F1",
    "precision": "Precision",
    "recall": "Recall",
    "brier": "Brier",
    "passed_on_at_95_recall": "Harmless passed on at 95% recall",
}


class Result(NamedTuple):
    rows: list[dict[str, Any]]
    cpu_seconds: float


def ml(*arguments: object) -> Result:
    """Run a command on one thread, since idle threads that spin would count as CPU time."""
    before = os.times()
    output = subprocess.check_output(
        [sys.executable, "-m", "ml", *map(str, arguments)],
        env=os.environ | {"OMP_NUM_THREADS": "1"},
    )
    after = os.times()
    seconds = after.children_user + after.children_system
    seconds -= before.children_user + before.children_system
    return Result([json.loads(line) for line in output.splitlines()], seconds)


def train(name: str, data: Path, out: Path, *options: str) -> float:
    files = ("--train", data / "train.jsonl.gz", "--dev", data / "dev.jsonl.gz")
    return ml("train", "--model", name, *files, "--out", out, *options).cpu_seconds


def scores_on_test(model: Path, data: Path) -> dict[str, Any]:
    return ml("evaluate", model, data / "test.jsonl.gz").rows[0]


def row(*cells: object) -> None:
    print("|", " | ".join(f"{c:.3f}" if isinstance(c, float) else str(c) for c in cells), "|")


def header(title: str, *cells: str) -> None:
    print(f"\n{title}\n")
    row(*cells)
    print("|---" * len(cells) + "|")


def tweets(data: Path, scratch: Path, models: list[str], checkpoint: str) -> None:
    header("hate_tweets/test", "Model", *COLUMNS.values(), "Training, CPU s")
    for name in models:
        seconds = train(name, data / "hate_tweets", scratch / name, "--checkpoint", checkpoint)
        scores = scores_on_test(scratch / name, data / "hate_tweets")
        row(f"`{name}`", *(scores[column] for column in COLUMNS), round(seconds))


def long_articles(data: Path, scratch: Path) -> None:
    marked, unmarked = data / "long_articles", scratch / "unmarked"
    unmarked.mkdir()
    for file in ("train.jsonl.gz", "dev.jsonl.gz"):
        with gzip.open(unmarked / file, "wt", encoding="utf-8") as out:
            for read in read_records(marked / file, Record):
                if not isinstance(read, Rejected):
                    print(read[1].model_dump_json(exclude={"spans"}), file=out)

    title = "`linear` on long_articles/test"
    header(title, "Trained on", "Macro F1", "First evidence overlaps", "Training, CPU s")
    for label, source in [
        ("the articles, without `passage`", unmarked),
        ("the articles, with `passage`", marked),
        ("the tweets", data / "hate_tweets"),
    ]:
        seconds = train("linear", source, scratch / "long")
        scores = scores_on_test(scratch / "long", marked)
        row(label, scores["macro_f1"], scores["evidence_overlap"], round(seconds))


def news(data: Path, model: Path) -> None:
    rows, seconds = ml("predict", model, data / "press" / "news.jsonl.gz")
    title = f"`linear`, trained on the tweets, on press/news: {seconds:.0f} CPU s"
    header(title, "Articles that name", "Count", "Flagged")
    for label, named in (("a group", True), ("no group", False)):
        flags = [found["hateful"] for found in rows if bool(found["groups"]) == named]
        row(label, f"{len(flags):,}", f"{sum(flags) / len(flags):.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the classifiers.")
    parser.add_argument("data", type=Path)
    parser.add_argument("--models", nargs="+", choices=MODELS, default=list(MODELS))
    parser.add_argument("--checkpoint", default=DEFAULT_CHECKPOINT)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        tweets(options.data, scratch, options.models, options.checkpoint)
        if "linear" in options.models:
            long_articles(options.data, scratch)
            news(options.data, scratch / "linear")


if __name__ == "__main__":
    main()
