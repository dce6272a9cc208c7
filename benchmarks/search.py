"""Search beside Label Studio, through HTTP, in one run on the same articles.

python -m benchmarks.search DATA --label-studio EXECUTABLE --work DIR

Mercek answers with its whole page of results. Label Studio answers the call that its Data Manager
makes for a "contains" filter on the text, with as many rows. Each query is asked for the first time
once, which fills no cache of another, and then again in turns.
"""

import argparse
import json
import re
import statistics
import time
from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import urlencode

from benchmarks import side_by_side
from benchmarks.desk_http import Session

WORDS = ["ırkçı", "ermeni", "Kürt", "Suriyeli", "mülteci", "Yahudi", "kitap", "şehir", "saldırı"]
QUERIES = [*WORDS, "öldürmek", "Türkiye", '"Kürt sorunu"', '"insan hakları"']
ROUNDS = 7
ROWS = 20

Search = Callable[[str], int]
"""Gives the number of articles found."""


class Timing(NamedTuple):
    found: int
    first_ms: float
    again_ms: float


def mercek_search(session: Session) -> Search:
    def search(query: str) -> int:
        page = session.get(f"/articles/?{urlencode({'q': query})}")
        return int(re.findall(rb'id="count">([\d.,]+)', page)[0].translate(None, b".,"))

    return search


def label_studio_search(session: Session) -> Search:
    def search(query: str) -> int:
        contains = {"filter": "filter:tasks:data.text", "operator": "contains", "type": "String"}
        filters = {"conjunction": "and", "items": [{**contains, "value": query.strip('"')}]}
        asked = {
            "project": 1,
            "page": 1,
            "page_size": ROWS,
            "query": json.dumps({"filters": filters}),
        }
        return int(json.loads(session.get(f"/api/tasks?{urlencode(asked)}"))["total"])

    return search


def timed(search: Search, query: str) -> tuple[int, float]:
    started = time.perf_counter()
    return search(query), 1000 * (time.perf_counter() - started)


def compare(tools: list[Search], query: str) -> list[Timing]:
    """The tools take turns, so that a change in the machine's load meets them alike."""
    rounds = [[timed(search, query) for search in tools] for _ in range(1 + ROUNDS)]
    return [
        Timing(found, first_ms, statistics.median(ms for _, ms in again))
        for (found, first_ms), *again in zip(*rounds, strict=True)
    ]


def report(ours: Search, theirs: Search) -> None:
    own, other = (timed(search, "belediye")[1] for search in (ours, theirs))
    print(f"The first search after the start: {own:,.0f} ms against {other:,.0f} ms\n")
    print("| Query | Mercek finds | First time | Again | Label Studio finds | First time | Again |")
    print("|---|---|---|---|---|---|---|")
    rows = []
    for query in QUERIES:
        rows.append(compare([ours, theirs], query))
        cells = (f"{t.found:,} | {t.first_ms:.1f} ms | {t.again_ms:.1f} ms" for t in rows[-1])
        print(f"| `{query}` | {' | '.join(cells)} |", flush=True)
    print()
    for title, field in ("The first time", "first_ms"), ("Again", "again_ms"):
        own, other = (
            statistics.median(getattr(t, field) for t in tool) for tool in zip(*rows, strict=True)
        )
        print(f"{title}, median: {own:.1f} ms against {other:.1f} ms, or 1/{other / own:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    side_by_side.add_arguments(parser)
    with side_by_side.both(parser.parse_args()) as (ours, theirs):
        time.sleep(10)  # or the workers' start would be timed too
        report(mercek_search(ours.session), label_studio_search(theirs.session))


if __name__ == "__main__":
    main()
