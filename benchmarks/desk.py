"""The desk beside Label Studio, through HTTP, in one run on the same articles.

python -m benchmarks.desk DATA --label-studio EXECUTABLE --work DIR
"""

import argparse
import gzip
import json
import os
import shutil
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import desk_label_studio as label_studio
from benchmarks import desk_mercek as mercek
from benchmarks.desk_browser import DELAY_MS, key_presses
from benchmarks.desk_http import Coder, Rush, for_seconds, medians, rush
from tests.processes import serving

NAMES = [f"coder{number}" for number in range(8)]
LARGE = 250_000
STEPS = 60
RUSH_SECONDS = 10
IMPORTED = 4000


@dataclass
class Tool:
    name: str
    coders: Sequence[Coder]
    bring_more: Callable[[], None]
    stored_votes: Callable[[], int]
    read_twice: Callable[[], set[int]] = field(default=set)
    """The articles that are meant for two coders."""


def prepared(folder: Path, make: Callable[[Path], None]) -> Path:
    """Made under another name, so that an interrupted run leaves nothing that looks whole."""
    if not folder.exists():
        print(f"Preparing {folder}", file=sys.stderr)
        with TemporaryDirectory(dir=folder.parent) as scratch:
            make(Path(scratch, "data"))
            Path(scratch, "data").rename(folder)
    return folder


def report_medians(ours: Coder, large: Coder, theirs: Coder, articles: int) -> None:
    medians([ours, large, theirs], 5)
    small_ms, large_ms, their_ms = medians([ours, large, theirs], STEPS)
    print(f"\n| Submit and get the next | Median of {STEPS} | Ratio |\n|---|---|---|")
    print(f"| Label Studio, {articles:,} articles | {their_ms:.1f} ms | |")
    print(f"| Mercek, {articles:,} | {small_ms:.1f} ms | 1/{their_ms / small_ms:.1f} of that |")
    print(f"| Mercek, {LARGE:,} | {large_ms:.1f} ms | {large_ms / small_ms:.2f} times that |")


def report_rushes(tools: Sequence[Tool]) -> None:
    print(f"\n| {len(NAMES)} clients | Votes/s | p95 | Votes | Errors | Handed out twice | Lost |")
    print("|---|---|---|---|---|---|---|")
    for condition, run in (("", _rush), (", during an import", _rush_during_import)):
        for tool in tools:
            before = tool.stored_votes()
            result = run(tool)
            lost = max(0, len(result.submitted) - (tool.stored_votes() - before))
            read_twice = tool.read_twice()
            readings = Counter(result.submitted).items()
            doubles = sum(count > 1 + (article in read_twice) for article, count in readings)
            print(
                f"| {tool.name}{condition} | {result.per_second:.1f} | {result.p95_ms:,.0f} ms "
                f"| {len(result.submitted):,} | {result.errors} | {doubles} | {lost} |",
                flush=True,
            )


def report_key_presses(address: str) -> None:
    print(f"\n| Key to next article, {DELAY_MS} ms delay | Median | Slowest | Least round trip |")
    print("|---|---|---|---|")
    for row in key_presses(address, NAMES[1], [400, 100]):
        print(
            f"| {row.pause_ms} ms between presses | {row.median_ms:.0f} ms "
            f"| {row.slowest_ms:.0f} ms | {row.round_trip_ms:.0f} ms |"
        )


def _rush(tool: Tool) -> Rush:
    return rush(tool.coders, for_seconds(RUSH_SECONDS))


def _rush_during_import(tool: Tool) -> Rush:
    """The clients stop with the import, or after a while if they starve it. Its failure counts."""
    in_time = for_seconds(2 * RUSH_SECONDS)
    with ThreadPoolExecutor(1) as pool:
        importing = pool.submit(tool.bring_more)
        result = rush(tool.coders, lambda: in_time() and not importing.done())
    if failure := importing.exception():
        print(f"The import into {tool.name} failed: {failure}", file=sys.stderr)
    return result._replace(errors=result.errors + bool(failure))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with press/")
    parser.add_argument("--label-studio", type=Path, required=True, help="its executable")
    parser.add_argument("--work", type=Path, required=True, help="keeps the prepared databases")
    options = parser.parse_args()
    news, work, executable = (
        options.data / "press/news.jsonl.gz",
        options.work,
        options.label_studio,
    )
    with gzip.open(news) as lines:
        articles = [{"title": r["title"], "text": r["text"]} for r in map(json.loads, lines)]
    more = [{**row, "text": f"{row['text']} (Tekrar.)"} for row in articles[:IMPORTED]]

    work.mkdir(parents=True, exist_ok=True)
    schema = mercek.schema_version()
    small = prepared(work / f"mercek-{schema}", partial(mercek.prepare, news, NAMES))
    large = prepared(work / f"mercek-{schema}-large", partial(mercek.grow, small, LARGE))
    peer = prepared(
        work / "label-studio", partial(label_studio.prepare, executable, articles, NAMES)
    )

    with ExitStack() as stack:
        # Every run starts from the same state, so it works on copies.
        scratch = Path(stack.enter_context(TemporaryDirectory(dir=work)))
        small, large, peer = (shutil.copytree(f, scratch / f.name) for f in (small, large, peer))
        more_file = scratch / "more.jsonl"
        more_file.write_text("\n".join(map(json.dumps, more)))
        os.sync()  # or the first votes would wait for the disk to take the copies
        address = stack.enter_context(serving(small)).address
        large_address = stack.enter_context(serving(large)).address
        peer_address = stack.enter_context(label_studio.serving(executable, peer))
        ours = Tool(
            "Mercek",
            [mercek.MercekCoder(address, name) for name in NAMES],
            partial(mercek.run, small, "import_articles", more_file),
            partial(mercek.stored_votes, small),
            partial(mercek.blind_articles, small),
        )
        theirs = Tool(
            f"Label Studio {label_studio.version(peer_address)}",
            [label_studio.LabelStudioCoder(peer_address, name) for name in NAMES],
            partial(label_studio.import_articles, peer_address, NAMES[0], more),
            partial(label_studio.stored_votes, peer),
        )
        at_large = mercek.MercekCoder(large_address, NAMES[0])
        report_medians(ours.coders[0], at_large, theirs.coders[0], len(articles))
        report_key_presses(large_address)
        report_rushes([ours, theirs])


if __name__ == "__main__":
    main()
