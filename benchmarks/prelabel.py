"""Pre-labelling from start to end, three ways: python -m benchmarks.prelabel DATA MODEL.

Each is timed by the wall clock, with its start. Meanwhile a coder votes twice a second at the desk
of the running server. Memory is read from /proc, so this needs Linux. It prints a Markdown table.
"""

import argparse
import os
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import django

from benchmarks.desk_http import Coder, step_ms
from benchmarks.desk_mercek import MercekCoder
from benchmarks.memory import peak_mb
from tests.processes import MERCEK, Server, descendants, serving

if TYPE_CHECKING:
    from benchmarks.prelabel_archive import Archive

CODER = "coder"
VOTE_SECONDS = 0.5
POLL_SECONDS = 0.1
IDLE_SECONDS = 20


def last_peak_mb(pid: int, running: Callable[[], bool]) -> float:
    """The high-water mark of a process's resident memory, as last seen before it ended."""
    peak = 0.0
    while running():
        peak = max(peak, peak_mb(pid))
        time.sleep(POLL_SECONDS)
    return peak


def command(*arguments: object) -> float:
    with subprocess.Popen(list(map(str, arguments)), stdout=subprocess.DEVNULL) as process:
        peak = last_peak_mb(process.pid, lambda: process.poll() is None)
    if process.returncode:
        raise SystemExit(process.returncode)
    return peak


def worker(archive: "Archive", server: Server) -> float:
    """From posting the job until it is done. The memory is that of the job's own process."""

    def running() -> bool:
        job.refresh_from_db()
        return job.is_unfinished

    workers = set(descendants(server.process.pid))
    job = archive.post_job()
    while not (started := set(descendants(server.process.pid)) - workers) and running():
        time.sleep(POLL_SECONDS)
    peak = last_peak_mb(min(started), running)
    if job.failure:
        raise SystemExit(job.outcome)
    return peak


@contextmanager
def voting(coder: Coder) -> Iterator[list[float]]:
    """The milliseconds from sending each vote to having the next article, while the block runs."""

    def vote() -> None:
        while not over.wait(VOTE_SECONDS):
            times.append(step_ms(coder))

    times: list[float] = []
    over = threading.Event()
    with ThreadPoolExecutor() as pool:
        votes = pool.submit(vote)
        try:
            yield times
        finally:
            over.set()
        votes.result()


def desk(times: list[float]) -> str:
    if not times:
        return "no vote"
    ranked = sorted(times)
    typical = (statistics.median(ranked), ranked[len(ranked) * 95 // 100], ranked[-1])
    return " / ".join(f"{ms:.0f}" for ms in typical) + f" ms ({len(times)} votes)"


def reference_rate(file: Path) -> float:
    """In a process of its own, since it loads torch."""
    return float(
        subprocess.check_output([sys.executable, "-m", "benchmarks.reference_speed", file])
    )


def measure(archive: "Archive", size: int, bundle: Path, home: Path) -> None:
    archive.grow_to(size)
    archive.write(file := home / "articles.jsonl")
    reference = reference_rate(file) if size > 1 else None
    if reference:
        print(f"| {size:,} | The reference, on a sample | | {reference:.2f} | 1 | | |", flush=True)
    with serving(home) as server:
        coder = MercekCoder(server.address, CODER)
        time.sleep(IDLE_SECONDS)  # the workers are still starting
        with voting(coder) as times:
            time.sleep(IDLE_SECONDS)
        print(f"| {size:,} | Nothing runs | | | | | {desk(times)} |", flush=True)
        predict = partial(command, sys.executable, "-m", "ml", "predict", bundle, file)
        for name, way in (
            ("`python -m ml predict`", predict),
            ("`mercek prelabel`", partial(command, MERCEK, "prelabel")),
            ("The worker", partial(worker, archive, server)),
        ):
            archive.forget_scores()
            with voting(coder) as times:
                started = time.perf_counter()
                memory = way()
                seconds = time.perf_counter() - started
            scored = size if way is predict else archive.scored()
            ratio = f"{scored / seconds / reference:.0f}" if reference else ""
            speed = f"{seconds:.1f} s | {scored / seconds:.1f} | {ratio}"
            print(
                f"| {scored:,} | {name} | {speed} | {memory:.0f} MB | {desk(times)} |", flush=True
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with press/")
    parser.add_argument("model", type=Path, help="a folder that `python -m ml train` wrote")
    parser.add_argument("--articles", metavar="N", type=int, nargs="+", default=[1, 5000])
    parser.add_argument("--any-group", action="store_true", help="also groups that do not queue")
    options = parser.parse_args()
    with TemporaryDirectory() as home:
        os.environ.update(MERCEK_HOME=home, DJANGO_SETTINGS_MODULE="monitor.settings")
        django.setup()
        from benchmarks.prelabel_archive import Archive

        news = options.data / "press" / "news.jsonl.gz"
        archive = Archive(news, options.model, CODER, any_group=options.any_group)
        print(
            "| Articles | Through | Time | A second | Ratio | Memory | Desk: median, p95, worst |"
        )
        print("|---" * 7 + "|")
        for size in sorted(options.articles):
            measure(archive, size, options.model, Path(home))
        print(f"\nStoring takes {archive.storing_ms():.2f} ms of CPU time an article.")


if __name__ == "__main__":
    main()
