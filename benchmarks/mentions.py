"""Precision and recall of group mentions, on candidate words drawn from the press.

python -m benchmarks.mentions DATA [--split dev] [--typed ascii|lower|upper] [--errors]
python -m benchmarks.mentions DATA --draw          the candidates in context, for labelling
"""

import argparse
import csv
import random
import re
import zlib
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ml.lexicon import starter_lexicon
from ml.mentions import find_mentions
from ml.records import Record, Rejected, read_records
from ml.text import fold

LABELS = Path(__file__).parent / "labels"
NO_GROUP = "-"

# Türk and kadın are drawn apart, or they would be most of the draw and hide the other groups.
PREFIXES = {
    "others": """afgan alevi arab arap asuri ataist ateist avrupal alman basortul batil biseks
        budist bulgar cecen cingen cinli escins ezidi fransiz gavur gay gey gocmen hacli hiristiy
        hollandal homoseks hristiy ibrani ingiliz irakl iranl italyan kafir katolik kirgiz kizilbas
        kurd kurt lezbiyen lgbt lubnanl macar multeci musevi musluman ortodoks pakistanl roman rum
        rus siginmac sirp suriyel suryani suudi transs travesti turbanl turkmen ukraynal yahudi
        yemenl yezid yunan ermeni""",
    "common": "turk kadin",
}
SIZES = {"dev": {"others": 500, "common": 150}, "test": {"others": 1500, "common": 300}}

_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")
_ASCII = str.maketrans("çğıöşüâîûÇĞİÖŞÜÂÎÛ", "cgiosuaiuCGIOSUAIU")

TYPINGS: dict[str, Callable[[str], str]] = {
    "as-is": str,
    "ascii": lambda text: text.translate(_ASCII),
    "lower": fold,
    "upper": lambda text: text.replace("i", "İ").replace("ß", "S").upper(),
}


class Candidate(NamedTuple):
    stratum: str
    article: str
    start: int
    end: int


def press(data: Path) -> dict[str, str]:
    """The texts of the news and the columns, by id."""
    rows = (row for file in sorted(data.glob("press/*.gz")) for row in read_records(file, Record))
    return {str(row[1].id): row[1].text for row in rows if not isinstance(row, Rejected)}


def split_of(article: str) -> str:
    """No article gives words to both draws."""
    return "test" if zlib.crc32(article.encode()) % 2 else "dev"


def draw(texts: dict[str, str], split: str) -> list[Candidate]:
    """Words that begin like a group's name in any case and accents. The matcher has no say."""
    prefixes = {stratum: tuple(listed.split()) for stratum, listed in PREFIXES.items()}
    pools: dict[str, list[Candidate]] = {stratum: [] for stratum in PREFIXES}
    for article in (article for article in texts if split_of(article) == split):
        for word in _WORD.finditer(texts[article]):
            plain = re.sub("['’]", "", word[0]).translate(_ASCII).lower()
            if stratum := next((s for s in prefixes if plain.startswith(prefixes[s])), None):
                pools[stratum].append(Candidate(stratum, article, *word.span()))
    chance = random.Random(0)
    return [
        c for stratum, size in SIZES[split].items() for c in chance.sample(pools[stratum], size)
    ]


def in_context(text: str, start: int, end: int) -> str:
    marked = f"{text[max(0, start - 40) : start]}[{text[start:end]}]{text[end : end + 40]}"
    return " ".join(marked.split())


def score(texts: dict[str, str], split: str, show_errors: bool) -> None:
    """A mention is right if it has the labelled group and covers the whole word."""
    counts: dict[str, Counter[str]] = {stratum: Counter() for stratum in PREFIXES}
    with (LABELS / f"mentions_{split}.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            text, start, end = texts[row["article"]], int(row["start"]), int(row["end"])
            mentions = find_mentions(text, starter_lexicon())
            found = next((m for m in mentions if m.start < end and start < m.end), None)
            right = any(
                m.group == row["group"] and m.start <= start and end <= m.end for m in mentions
            )
            named = row["group"] != NO_GROUP
            counts[row["stratum"]].update(words=1, named=named, found=bool(found), right=right)
            if show_errors and (found or named) and not right:
                print(row["group"], found and found.group, in_context(text, start, end))
    for name, count in {**counts, "all": sum(counts.values(), Counter[str]())}.items():
        hits, found_count, named_count = count["right"], count["found"], count["named"]
        print(
            f"{name}: {count['words']} words, "
            f"precision {hits / found_count:.3f} ({hits}/{found_count}), "
            f"recall {hits / named_count:.3f} ({hits}/{named_count})"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description="Score group mentions on the press.")
    parser.add_argument("data", type=Path, help="the folder that holds press/")
    parser.add_argument("--split", choices=SIZES, default="test")
    parser.add_argument("--typed", choices=TYPINGS, default="as-is", help="retype the texts first")
    parser.add_argument("--draw", action="store_true", help="print the candidates instead")
    parser.add_argument("--errors", action="store_true", help="print each wrong answer")
    arguments = parser.parse_args()
    texts = press(arguments.data)
    if not texts:
        parser.error(f"{arguments.data} has no press/ folder with articles")
    if arguments.draw:
        for word in draw(texts, arguments.split):
            print(*word, in_context(texts[word.article], word.start, word.end), sep="\t")
    else:
        retype = TYPINGS[arguments.typed]
        score({id_: retype(text) for id_, text in texts.items()}, arguments.split, arguments.errors)


if __name__ == "__main__":
    main()
