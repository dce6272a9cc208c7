"""The speed of mentions, watch words and patterns, and how all analyses grow with length.

python -m benchmarks.reading_speed DATA
"""

import argparse
import gc
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.discourse import words_per_second
from benchmarks.mentions import press
from ml.discourse import find_discourse
from ml.lexicon import starter_lexicon
from ml.mentions import find_mentions, find_watch_words
from ml.patterns import find_patterns, pattern_scores

LONG_ARTICLE = 30_000


def lexical(text: str) -> object:
    lexicon = starter_lexicon()
    hits = find_patterns(text, find_mentions(text, lexicon), lexicon)
    return find_watch_words(text, lexicon), pattern_scores(hits)


def discourse(text: str) -> object:
    return find_discourse(text, find_mentions(text, starter_lexicon()))


def seconds(analyse: Callable[[str], object], text: str) -> float:
    start = time.process_time()
    analyse(text)
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the Turkish analyses.")
    parser.add_argument("data", type=Path, help="the folder that holds press/")
    texts = list(press(parser.parse_args().data).values())
    if not texts:
        parser.error("that folder has no press/ with articles")
    print(f"first call: {seconds(lexical, 'Kürtler'):.2f} s")
    print(f"mentions, watch words and patterns: {words_per_second(lexical, texts):,.0f} words/s")
    print(f"first discourse call: {seconds(discourse, 'Gidin.'):.1f} s")

    words = " ".join(texts[:200]).split()[:LONG_ARTICLE]
    shapes = {
        f"one article of {len(words):,} words": " ".join(words),
        "no full stops": " ".join(word.strip(".!?…") for word in words),
        "no spaces or full stops": "".join(filter(str.isalpha, "".join(words))),
        "only names, patterns and pronouns": "biz hain Ermenilerin öldürdü dedi " * 6000,
    }
    # Or a collection that walks Zemberek's dictionary lands in one timing and not the other.
    gc.freeze()
    for name, text in shapes.items():
        for analyse in (lexical, discourse):
            # The best of three, each a new text to the cache of readings.
            once, fourfold = (
                min(seconds(analyse, text * copies + "x" * run) for run in range(3))
                for copies in (1, 4)
            )
            print(f"{name}, {analyse.__name__}: {once:.3f} s, four times as long {fourfold:.3f} s")


if __name__ == "__main__":
    main()
