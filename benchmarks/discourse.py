"""Imperatives against the treebank, and the speed of discourse beside Zemberek's disambiguation.

python -m benchmarks.discourse DATA imperatives [--split dev]
python -m benchmarks.discourse DATA speed
"""

import argparse
import gzip
import random
import re
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from benchmarks.mentions import press
from ml.discourse import discourse_features, find_discourse
from ml.lexicon import starter_lexicon
from ml.mentions import find_mentions
from ml.text import fold
from ml.turkish import zemberek
from ml.turkish.sentences import sentences

ARTICLES = 100

# The treebank tags these converbs as imperatives.
_CONVERB = re.compile("(erek|arak|ken)$")


def treebank(data: Path, split: str) -> Iterator[tuple[str, bool]]:
    """Each sentence, and whether it has an imperative."""
    with gzip.open(data / f"treebank/tr_boun-ud-{split}.conllu.gz", "rt", encoding="utf-8") as file:
        blocks = file.read().strip().split("\n\n")
    for block in blocks:
        rows = [line.split("\t") for line in block.splitlines() if not line.startswith("#")]
        gold = any("Mood=Imp" in row[5] and not _CONVERB.search(fold(row[1])) for row in rows)
        yield re.findall("^# text = (.*)", block, re.MULTILINE)[0], gold


def score_imperatives(data: Path, split: str) -> None:
    right = found = gold = 0
    for text, has_imperative in treebank(data, split):
        marked = find_discourse(text, find_mentions(text, starter_lexicon()))
        says = any(item.kind == "imperative" for item in marked)
        right, found, gold = right + (says and has_imperative), found + says, gold + has_imperative
    print(
        f"precision {right / found:.3f} ({right}/{found}), "
        f"recall {right / gold:.3f} ({right}/{gold})"
    )


def words_per_second(analyse: Callable[[str], object], texts: Sequence[str]) -> float:
    """By CPU time, after one short text has loaded the models."""
    analyse("Biz geldik, siz gidin dedi.")
    start = time.process_time()
    for text in texts:
        analyse(text)
    return sum(len(text.split()) for text in texts) / (time.process_time() - start)


def compare_speed(data: Path) -> None:
    """Both sides read the same articles, and start with empty caches."""
    texts = random.Random(0).sample(list(press(data).values()), ARTICLES)

    def features(text: str) -> object:
        mentions = find_mentions(text, starter_lexicon())
        return discourse_features(text, find_discourse(text, mentions))

    ours = words_per_second(features, texts)
    morphology = zemberek.library().TurkishMorphology.create_with_defaults()

    def disambiguate(text: str) -> object:
        return [morphology.analyze_and_disambiguate(text[a:b]) for a, b in sentences(text)]

    theirs = words_per_second(disambiguate, texts)
    print(f"{len(texts)} articles, {sum(len(text.split()) for text in texts):,} words")
    print(f"discourse features: {ours:,.0f} words/s")
    print(f"Zemberek's disambiguation: {theirs:,.0f} words/s")
    print(f"ratio: {ours / theirs:.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the discourse features.")
    parser.add_argument("data", type=Path, help="the folder that holds press/ and treebank/")
    parser.add_argument("measure", choices=["imperatives", "speed"])
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    arguments = parser.parse_args()
    if not (arguments.data / "treebank").is_dir():
        parser.error(f"{arguments.data} has no treebank/ folder")
    if arguments.measure == "speed":
        compare_speed(arguments.data)
    else:
        score_imperatives(arguments.data, arguments.split)


if __name__ == "__main__":
    main()
