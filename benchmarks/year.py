"""A made-up year of the foundation's work: python -m benchmarks.year DATA OUT.jsonl.

Each story has the length of a real news article, and sentences drawn from all of them, one of which
names a group. Outlets, dates, authors and labels are drawn at random: it serves for timing alone.
"""

import argparse
import json
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import accumulate, islice
from pathlib import Path
from random import Random

from benchmarks.misreading import misread
from ml.lexicon import starter_lexicon
from ml.mentions import find_mentions
from ml.records import Record, Rejected, read_records
from ml.text import normalize
from ml.turkish.sentences import sentences

Row = dict[str, object]

FIRST_DAY = date(2026, 1, 1)
CITIES = ("Adana", "Ankara", "Bursa", "Çorum", "Diyarbakır", "Hatay", "Iğdır", "İzmir", "Şanlıurfa")
CATEGORIES = ("distortion", "insult", "enmity", "symbolization", "exclusion")
OUTLETS, NATIONAL, AUTHORS = 520, 20, 3000
HATEFUL, DECIDED, AGENCY_STORIES = 0.02, 0.4, 0.03


def records_of(path: Path) -> Iterator[Record]:
    return (row[1] for row in read_records(path, Record) if not isinstance(row, Rejected))


class Press:
    def __init__(self, data: Path) -> None:
        self._draw = Random(0)
        self._titles: list[str] = []
        self._lengths: list[int] = []
        self._sentences: list[str] = []
        self._naming: list[str] = []
        lexicon = starter_lexicon()
        for record in records_of(data / "press" / "news.jsonl.gz"):
            text = normalize(record.text)
            spans, mentions = list(sentences(text)), find_mentions(text, lexicon)
            self._titles.append(record.title)
            self._lengths.append(len(spans))
            for start, end in spans:
                names = any(start <= mention.start < end for mention in mentions)
                (self._naming if names else self._sentences).append(text[start:end])
        self._hateful = [
            (normalize(tweet.text), mentions[0].group)
            for tweet in records_of(data / "hate_tweets" / "train.jsonl.gz")
            if tweet.hateful and (mentions := find_mentions(tweet.text, lexicon))
        ]
        self._reach = list(accumulate(1 / (rank + 10) for rank in range(OUTLETS)))

    def articles(self, count: int) -> Iterator[Row]:
        """Oldest first. Agency stories run again in local papers, each time with OCR errors."""
        for number, row in enumerate(islice(self._printings(), count)):
            day = FIRST_DAY + timedelta(365 * number // count)
            yield {"id": number, "date": day.isoformat(), **row}

    def _printings(self) -> Iterator[Row]:
        draw = self._draw
        while True:
            story = self._story()
            yield {**story, **self._outlet(), "author": f"Yazar {draw.randrange(AUTHORS)}"}
            if draw.random() < AGENCY_STORIES:
                for _ in range(draw.randint(1, 15)):
                    text = misread(str(story["text"]), 0.02, draw)
                    yield {"title": story["title"], "text": text, **self._outlet()}

    def _story(self) -> Row:
        draw = self._draw
        parts = draw.choices(self._sentences, k=max(draw.choice(self._lengths) - 1, 2))
        hateful = draw.random() < HATEFUL
        passage, group = draw.choice(self._hateful) if hateful else (draw.choice(self._naming), "")
        at = draw.randrange(1, len(parts))
        before, after = " ".join(parts[:at]), " ".join(parts[at:])
        story: Row = {"title": draw.choice(self._titles), "text": f"{before}\n{passage}\n{after}"}
        if draw.random() < DECIDED:
            story["hateful"] = hateful
            if hateful:
                span = {"start": len(before) + 1, "end": len(before) + 1 + len(passage)}
                story["findings"] = [{"group": group, "category": draw.choice(CATEGORIES), **span}]
        return story

    def _outlet(self) -> Row:
        [number] = self._draw.choices(range(OUTLETS), cum_weights=self._reach)
        city = "İstanbul" if number < NATIONAL else CITIES[number % len(CITIES)]
        return {
            "outlet": f"{city} Postası {number}",
            "scope": "national" if number < NATIONAL else "local",
            "city": city,
            "type": self._draw.choices(("haber", "köşe yazısı", "söyleşi"), (8, 3, 1))[0],
        }


def write_year(data: Path, out: Path, articles: int) -> None:
    with out.open("w", encoding="utf-8") as file:
        for row in Press(data).articles(articles):
            print(json.dumps(row, ensure_ascii=False), file=file)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with press/ and hate_tweets/")
    parser.add_argument("out", type=Path)
    parser.add_argument("--articles", type=int, default=240_000)
    arguments = parser.parse_args()
    write_year(arguments.data, arguments.out, arguments.articles)


if __name__ == "__main__":
    main()
