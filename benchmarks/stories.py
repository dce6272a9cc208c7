"""How many copies of a story join its cluster: python -m benchmarks.stories DATA.

It goes through `take_in`, into an empty MERCEK_HOME or one that holds other articles already.
"""

import argparse
import gzip
import json
import os
from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path
from random import Random

import django
from django.core.management import call_command

from benchmarks.misreading import misread
from benchmarks.year import records_of
from ml.records import Record
from ml.text import fold

STORIES = 400
_TYPED = "abcçdefgğhıijklmnoöprsştuüvyz0123456789 .,"


def garble(text: str, draw: Random) -> str:
    """Any character for any other in 5% of the places, which is harsher than OCR."""
    return "".join(draw.choice(_TYPED) if draw.random() < 0.05 else c for c in text)


def store(texts: Sequence[str], title: str) -> list[str]:
    """The cluster of each."""
    from crawler.records import Incoming
    from monitor.intake.pipeline import take_in_all

    records = [Incoming.model_validate({"text": text, "title": title}) for text in texts]
    batches = (records[start : start + 500] for start in range(0, len(records), 500))
    return [stored.article.cluster for intake in take_in_all(batches) for stored in intake.stored]


def unrelated(news: Sequence[Record]) -> list[str]:
    """The news holds real copies. These articles share under a fifth of their word triples."""
    seen: set[int] = set()
    kept = []
    for record in news:
        words = fold(record.text).split()
        triples = set(map(hash, zip(words, words[1:], words[2:], strict=False)))
        if len(triples & seen) < len(triples) / 5:
            kept.append(record.text)
        seen |= triples
    return kept


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with press/")
    data = parser.parse_args().data
    os.environ["DJANGO_SETTINGS_MODULE"] = "monitor.settings"
    django.setup()
    call_command("migrate", verbosity=0)

    # The thresholds were chosen on the even-numbered articles.
    texts = unrelated(list(islice(records_of(data / "press" / "news.jsonl.gz"), 1, None, 2)))
    draw = Random(0)
    draw.shuffle(texts)

    def other_ending(text: str) -> str:
        return text[: len(text) * 3 // 4] + " " + draw.choice(texts)[-len(text) // 4 :]

    changes: dict[str, tuple[Callable[[str], str], Callable[[str], str]]] = {
        "5% OCR errors": (str, lambda text: misread(text, 0.05, draw)),
        "5% of the characters replaced at random": (str, lambda text: garble(text, draw)),
        "The same, in both copies": (lambda t: garble(t, draw), lambda t: garble(t, draw)),
        "Another headline and last quarter": (str, other_ending),
        "The same, with 5% OCR errors": (str, lambda t: misread(other_ending(t), 0.05, draw)),
        "The last third cut": (str, lambda text: text[: len(text) * 2 // 3]),
    }
    parts = {name: texts[n * STORIES : (n + 1) * STORIES] for n, name in enumerate(changes)}
    firsts = {name: store(list(map(changes[name][0], parts[name])), "İlk") for name in changes}
    clusters = [c for part in firsts.values() for c in part]
    clusters += store(texts[len(clusters) :], "İlk")
    print(f"Unrelated articles merged: {len(clusters) - len(set(clusters))} of {len(clusters):,}")
    print("| The copy has | Found |\n|---|---|")
    for name, (_, change) in changes.items():
        seconds = store(list(map(change, parts[name])), "Başka başlık")
        print(f"| {name} | {sum(map(str.__eq__, firsts[name], seconds)) / STORIES:.1%} |")

    with gzip.open(data / "ocr" / "test.jsonl.gz") as file:
        scans = list(map(json.loads, file))
    truths = store([scan["truth"] for scan in scans], "Aslı")
    found = list(map(str.__eq__, truths, store([scan["text"] for scan in scans], "Tarama")))
    for kind in sorted({scan["kind"] for scan in scans}):
        of_kind = [hit for hit, scan in zip(found, scans, strict=True) if scan["kind"] == kind]
        print(
            f"| Tesseract's errors: {kind} ({len(of_kind)}) | {sum(of_kind) / len(of_kind):.1%} |"
        )


if __name__ == "__main__":
    main()
