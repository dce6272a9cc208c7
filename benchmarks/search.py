"""Search beside Label Studio, through HTTP, in one run on the same articles.

python -m benchmarks.search DATA --label-studio EXECUTABLE --work DIR

Mercek answers with its whole page of results. Label Studio answers the call that its Data Manager
makes for a "contains" filter on the text, with as many rows. Each query is asked for the first time
once, which fills no cache of another, and then again in turns.
"""

import argparse
import gzip
import json
import re
import shutil
import statistics
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import urlencode

from benchmarks import desk_label_studio as label_studio
from benchmarks import desk_mercek as mercek
from benchmarks.desk import prepared
from benchmarks.desk_http import PASSWORD, Session
from tests.processes import serving

WORDS = ["ırkçı", "ermeni", "Kürt", "Suriyeli", "mülteci", "Yahudi", "kitap", "şehir", "saldırı"]
QUERIES = [*WORDS, "öldürmek", "Türkiye", '"Kürt sorunu"', '"insan hakları"']
ROUNDS = 7
ROWS = 20
NAME = "analyst"
_ANALYST = f"""
from monitor.accounts.models import User
User.objects.create_user({NAME!r}, password={PASSWORD!r}).give_role("analyst")
"""

Search = Callable[[str], int]
"""Gives the number of articles found."""


class Timing(NamedTuple):
    found: int
    first_ms: float
    again_ms: float


def mercek_search(address: str) -> Search:
    session = Session(address)
    session.submit("/login/", username=NAME, password=PASSWORD)

    def search(query: str) -> int:
        page = session.get(f"/articles/?{urlencode({'q': query})}")
        return int(re.findall(rb'id="count">([\d.,]+)', page)[0].translate(None, b".,"))

    return search


def label_studio_search(address: str) -> Search:
    session = Session(address)
    session.submit("/user/login/", email=f"{NAME}@example.org", password=PASSWORD)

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


def prepare_mercek(articles: list[dict[str, str]], home: Path) -> None:
    news = home.with_name("news.jsonl")
    news.write_text("\n".join(map(json.dumps, articles)))
    mercek.run(home, "import_articles", news)
    mercek.run(home, "shell", "-c", _ANALYST)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with press/")
    parser.add_argument("--label-studio", type=Path, required=True, help="its executable")
    parser.add_argument("--work", type=Path, required=True, help="keeps the prepared databases")
    parser.add_argument("--articles", type=int, help="default: all")
    options = parser.parse_args()
    with gzip.open(options.data / "press/news.jsonl.gz") as lines:
        rows = map(json.loads, islice(lines, options.articles))
        articles = [{"title": row["title"], "text": row["text"]} for row in rows]

    work, executable, size = options.work, options.label_studio, len(articles)
    work.mkdir(parents=True, exist_ok=True)
    home = prepared(
        work / f"search-mercek-{mercek.schema_version()}-{size}", partial(prepare_mercek, articles)
    )
    peer = prepared(
        work / f"search-label-studio-{size}",
        partial(label_studio.prepare, executable, articles, [NAME]),
    )
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(TemporaryDirectory(dir=work)))
        home, peer = (shutil.copytree(folder, scratch / folder.name) for folder in (home, peer))
        address = stack.enter_context(serving(home)).address
        peer_address = stack.enter_context(label_studio.serving(executable, peer))
        print(f"{size:,} articles, Label Studio {label_studio.version(peer_address)}")
        report(mercek_search(address), label_studio_search(peer_address))


if __name__ == "__main__":
    main()
