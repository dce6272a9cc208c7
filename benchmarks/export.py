"""Each export through HTTP and by the command, beside Label Studio's of the same articles.

python -m benchmarks.export DATA --label-studio EXECUTABLE --work DIR

Peak memory is read from /proc, so it needs Linux.
"""

import argparse
import csv
import io
import json
import os
import statistics
import subprocess
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

from python_calamine import CalamineWorkbook

from benchmarks import side_by_side
from benchmarks.memory import peak_mb
from tests.processes import MERCEK

_THEIR_EXPORT = "/api/projects/1/export?exportType={}&download_all_tasks=true"


class Run(NamedTuple):
    seconds: float
    peak_mb: float
    content: bytes


def _csv_rows(content: bytes, delimiter: str = ";") -> int:
    csv.field_size_limit(len(content))
    text = io.StringIO(content.decode("utf-8-sig"), newline="")
    return sum(1 for _ in csv.reader(text, delimiter=delimiter)) - 1


def _excel_rows(content: bytes) -> int:
    with closing(CalamineWorkbook.from_filelike(io.BytesIO(content))) as book:
        return book.get_sheet_by_index(0, load_merged_cells=False).height - 1


def _lines(content: bytes) -> int:
    return content.count(b"\n")


def _items(content: bytes) -> int:
    return len(json.loads(content))


Count = Callable[[bytes], int]
OURS: dict[str, Count] = {"jsonl": _lines, "csv": _csv_rows, "xlsx": _excel_rows}
THEIRS: dict[str, Count] = {"JSON": _items, "CSV": partial(_csv_rows, delimiter=",")}


def fetch(tool: side_by_side.Tool, path: str) -> Run:
    Path(f"/proc/{tool.process}/clear_refs").write_text("5")  # the peak starts again from here
    started = time.perf_counter()
    content = tool.session.get(path)
    seconds = time.perf_counter() - started
    return Run(seconds, peak_mb(tool.process), content)


def command(home: Path, name: str, *, keep: bool = True) -> Run:
    """The start of Python and Django is in it. The peak is taken while its last bytes wait."""
    arguments = [str(MERCEK), "export_articles", "--format", name]
    env, chunks, peak = {**os.environ, "MERCEK_HOME": str(home)}, [], 0.0
    started = time.perf_counter()
    with subprocess.Popen(arguments, env=env, stdout=subprocess.PIPE) as process:
        assert process.stdout
        while chunk := process.stdout.read(2**20):
            chunks += [chunk] * keep
            peak = max(peak, peak_mb(process.pid))
    return Run(time.perf_counter() - started, peak, b"".join(chunks))


def report(exports: dict[str, tuple[Callable[[], Run], Count]], rounds: int) -> None:
    """They take turns, so that a change in the machine's load meets them all alike."""
    runs: dict[str, list[Run]] = {name: [] for name in exports}
    files: dict[str, tuple[int, int]] = {}
    for _ in range(rounds):
        for name, (export, count) in exports.items():
            run = export()
            files[name] = count(run.content), len(run.content)
            runs[name].append(run._replace(content=b""))
    medians = {name: statistics.median(r.seconds for r in own) for name, own in runs.items()}
    first = next(iter(medians))
    print(f"| Export | Rows | Median | Times as fast as {first} | Peak memory | File |")
    print("|---|---|---|---|---|---|")
    for name, (rows, size) in files.items():
        print(
            f"| {name} | {rows:,} | {medians[name]:.2f} s | {medians[first] / medians[name]:.1f} "
            f"| {max(r.peak_mb for r in runs[name]):,.0f} MB | {size / 2**20:,.0f} MB |"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    side_by_side.add_arguments(parser)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--large", type=Path, help="a data folder to export by the command too")
    options = parser.parse_args()
    with side_by_side.both(options) as (ours, theirs):
        exports: dict[str, tuple[Callable[[], Run], Count]] = {}
        for name, count in THEIRS.items():
            export = partial(fetch, theirs, _THEIR_EXPORT.format(name))
            exports[f"Label Studio, {name}"] = export, count
        for name, count in OURS.items():
            exports[f"{name}, through HTTP"] = partial(fetch, ours, f"/exports/{name}/"), count
        for name, count in OURS.items():
            exports[f"{name}, by the command"] = partial(command, ours.folder, name), count
        report(exports, options.rounds)

    if options.large:
        print("\n| The large archive, by the command | Time | Peak memory |\n|---|---|---|")
        for name in (*OURS, "label-studio", "doccano", "research"):
            run = command(options.large, name, keep=False)
            print(f"| {name} | {run.seconds:.1f} s | {run.peak_mb:,.0f} MB |")


if __name__ == "__main__":
    main()
