"""Whether a model judges the same words alike about another group, in capitals, or misread."""

import random
from collections.abc import Callable
from pathlib import Path

from benchmarks.classifiers.bench import Bench
from benchmarks.classifiers.tables import header, row
from benchmarks.misreading import misread
from ml.lexicon import starter_lexicon
from ml.mentions import find_mentions
from ml.records import Record
from ml.text import fold

_PLURALS = {
    "Ermeni": "Ermeniler",
    "Yahudi": "Yahudiler",
    "Suriyeli": "Suriyeliler",
    "Kürt": "Kürtler",
    "Rum": "Rumlar",
    "Yunan": "Yunanlar",
    "Arap": "Araplar",
    "Alevi": "Aleviler",
    "Hıristiyan": "Hıristiyanlar",
    "Müslüman": "Müslümanlar",
    "Alman": "Almanlar",
    "Fransız": "Fransızlar",
}
_CHANGES: dict[str, Callable[[str], str]] = {
    "As written": str,
    "Lower case": fold,
    "Lower case by English rules": str.lower,
    "Capitals": lambda text: text.replace("i", "İ").upper(),
    "Capitals by English rules": str.upper,
    "3% OCR errors": lambda text: misread(text, 0.03, random.Random(text)),
}


def robustness(bench: Bench) -> None:
    models = {f"`{name}`": bench.model(name, "tweets_and_news") for name in ("auto", "linear")}
    tweets = bench.records("hate_tweets")
    header(f"Macro F1 on hate_tweets/{bench.split}", "Text", *models)
    for label, change in _CHANGES.items():
        changed = [tweet.model_copy(update={"text": change(tweet.text)}) for tweet in tweets]
        row(label, *(bench.evaluate(model, changed)["macro_f1"] for model in models.values()))

    families = [family for tweet in tweets if not tweet.hateful if (family := _swapped(tweet.text))]
    header("Harmless tweets that turn hateful", "Model", "By one other name", "By any", "Of")
    for label, model in models.items():
        row(label, *_flips(bench, model, families))


def _swapped(text: str) -> list[str]:
    """The text, then the same with each other name in place of its first bare or plural one."""
    for mention in find_mentions(text, starter_lexicon()):
        for names in (_PLURALS.keys(), _PLURALS.values()):
            others = [n for n in names if fold(n) != fold(text[mention.start : mention.end])]
            if len(others) < len(names):
                return [text, *(text[: mention.start] + n + text[mention.end :] for n in others)]
    return []


def _flips(bench: Bench, model: Path, families: list[list[str]]) -> tuple[str, str, int]:
    flags = bench.flags(
        model, (Record.model_construct(text=text) for family in families for text in family)
    )
    size = len(_PLURALS)
    passed = [flags[i + 1 : i + size] for i in range(0, len(flags), size) if not flags[i]]
    one = sum(map(sum, passed)) / (len(passed) * (size - 1))
    return f"{one:.2%}", f"{sum(map(any, passed)) / len(passed):.2%}", len(passed)
