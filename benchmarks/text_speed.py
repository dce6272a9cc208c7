"""The speed of filter, mentions and patterns, beside the reference pipeline and by length.

python -m benchmarks.text_speed DATA
"""

import argparse
import random
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median

from benchmarks.mentions import press
from benchmarks.reference import ReferencePipeline
from ml.lexicon import starter_lexicon
from ml.mentions import find_mentions
from ml.ocr import load_filter
from ml.patterns import find_patterns

BATCH = 100
REFERENCE_SHARE = 5
"""The reference keeps nothing between articles, so a sample of each batch gives its speed."""

WARM_UP = "Suriyeli işçiler dün yola çıktı. They were not told where the bus would take them."


def mercek(text: str) -> object:
    lexicon = starter_lexicon()
    return load_filter().assess(text), find_patterns(text, find_mentions(text, lexicon), lexicon)


def seconds(pipeline: Callable[[str], object], texts: Sequence[str]) -> float:
    """CPU time on one core."""
    start = time.process_time()
    for text in texts:
        pipeline(text)
    return time.process_time() - start


def count_words(texts: Sequence[str]) -> int:
    return sum(len(text.split()) for text in texts)


def compare(texts: Sequence[str]) -> None:
    """The two take turns, so that both meet the same load. Mercek starts with nothing cached."""
    reference = ReferencePipeline(starter_lexicon(), load_filter())
    mercek(WARM_UP), reference(WARM_UP)
    turns = []
    for start in range(0, len(texts), BATCH):
        batch = texts[start : start + BATCH]
        sample = batch[:REFERENCE_SHARE]
        ours = count_words(batch), seconds(mercek, batch)
        turns.append((*ours, count_words(sample), seconds(reference, sample)))
    stretches = {
        f"all {len(texts):,} articles": turns,
        "the first 1,000": turns[: 1000 // BATCH],
        "the last 5,000": turns[-5000 // BATCH :],
    }
    for name, stretch in stretches.items():
        our_words, our_time, their_words, their_time = map(sum, zip(*stretch, strict=True))
        our_speed, their_speed = our_words / our_time, their_words / their_time
        print(
            f"{name:>19}: Mercek {our_speed:,.0f} words/s, "
            f"reference {their_speed:,.0f} words/s, ratio {our_speed / their_speed:.1f}"
        )


def growth(texts: Sequence[str]) -> None:
    """Linear time gives the same cost per character at each length. The first is 30,000 words."""
    words = " ".join(texts[:1000]).split()
    prose = " ".join(words)
    shapes = {
        "one article": prose,
        "no full stops": prose.translate(dict.fromkeys(map(ord, ".!?…"))),
        "no spaces": "".join(words),
        "neither": "".join(filter(str.isalpha, prose)),
    }
    sizes = (240_000, 480_000, 960_000)
    print("\nMicroseconds a character at", *(f"{size:,}" for size in sizes), "characters")
    for name, text in shapes.items():
        # The median of three, since one run may meet a full garbage collection.
        runs = {size: [seconds(mercek, [text[:size]]) for _ in range(3)] for size in sizes}
        costs = (1e6 * median(times) / size for size, times in runs.items())
        print(f"{name:>14}:", *(f"{cost:6.2f}" for cost in costs))


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the filter, mentions and patterns.")
    parser.add_argument("data", type=Path, help="the folder that holds press/")
    data = parser.parse_args().data
    if not (data / "press").is_dir():
        parser.error(f"{data} has no press/ folder")
    texts = list(press(data).values())
    random.Random(0).shuffle(texts)
    compare(texts)
    growth(texts)


if __name__ == "__main__":
    main()
