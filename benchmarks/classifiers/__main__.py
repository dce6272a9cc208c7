"""The tables of docs/model-figures.md, as Markdown.

python -m benchmarks.classifiers DATA --work DIR [--tables NAME...]

DATA holds hate_tweets/, long_articles/, offenseval_tr/ and press/.
"""

import argparse
import pkgutil
from pathlib import Path

from benchmarks.classifiers.bench import Bench

TABLES = {
    "tweets": "quality:tweets",
    "long": "quality:long_articles",
    "offence": "quality:offence",
    "robustness": "robustness:robustness",
    "kinds": "quality:kinds",
    "encoder": "encoder_speed:encoder_speed",
    "pipeline": "pipeline_speed:pipeline_speed",
}
SMALL_CHECKPOINT = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the classifiers.")
    parser.add_argument("data", type=Path)
    parser.add_argument("--work", type=Path, required=True, help="keeps the trained models")
    parser.add_argument("--tables", nargs="+", choices=TABLES, default=list(TABLES))
    parser.add_argument("--split", choices=["dev", "test"], default="test", help="dev, to tune")
    parser.add_argument("--checkpoint", default=SMALL_CHECKPOINT, help="for the two BERTs")
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    bench = Bench(options.data, options.work, options.split, options.checkpoint)
    for name in options.tables:
        pkgutil.resolve_name(f"benchmarks.classifiers.{TABLES[name]}")(bench)


if __name__ == "__main__":
    main()
