"""Every dashboard's time through HTTP, on the archive in MERCEK_HOME.

python -m benchmarks.dashboards [--beside SMALLER_HOME]

With a second archive the two take turns, and each row has their ratio. It adds an analyst to each.
Before every request an article is written to, as when coders are at work, so nothing is at rest.
"""

import argparse
import os
import re
import sqlite3
import statistics
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from datetime import date, timedelta
from pathlib import Path

from benchmarks.side_by_side import add_analyst, analyst_at
from tests.processes import mercek, serving, wait_until

ROUNDS = 9
_PAGES = ("", "groups/", "outlets/", "stories/", "groups/syrian/", "outlets/1/", "tables/author/")


class Site:
    def __init__(self, home: Path, stack: ExitStack) -> None:
        mercek(home, "migrate").check_returncode()
        add_analyst(home)
        self.database = stack.enter_context(closing(sqlite3.connect(home / "mercek.sqlite3", 60)))
        [(self.size,)] = self.database.execute("SELECT count(*) FROM crawler_article")
        for kept in home.glob("facts-*.npz"):
            kept.unlink()
        with serving(home) as server:
            self._log_in(server.address)
            self.first_ever_ms = self.ms("/dashboard/")
            wait_until(self._has_its_patterns, seconds=900)
        self._log_in(stack.enter_context(serving(home)).address)
        time.sleep(10)  # or the workers' start would be timed too
        self.first_ms = self.ms("/dashboard/")

    def _log_in(self, address: str) -> None:
        self.session = analyst_at(address)
        self.session.cookies["django_language"] = "en"

    def _has_its_patterns(self) -> bool:
        time.sleep(1)
        return b"still to be searched" not in self.session.get("/dashboard/stories/")

    def ms(self, address: str) -> float:
        with self.database:
            self.database.execute("UPDATE crawler_article SET date = date WHERE id = 1")
        started = time.perf_counter()
        page = self.session.get(address)
        elapsed = time.perf_counter() - started
        assert re.search(rb'class="figure ', page), f"{address} shows no figure"
        return 1000 * elapsed


def addresses(last_day: date) -> Iterator[str]:
    quarter = f"since={last_day - timedelta(90)}&until={last_day}"
    for page in _PAGES:
        scope = "" if page == "outlets/1/" else "&scope=local"
        for filters in ("", quarter, f"unit=stories&measure=flagged{scope}", "q=belediye"):
            yield f"/dashboard/{page}?{filters}"


def report(sites: list[Site]) -> None:
    for site in sites:
        print(
            f"{site.size:,} articles. The first page ever: {site.first_ever_ms:,.0f} ms. "
            f"The first after a restart: {site.first_ms:,.0f} ms."
        )
    sizes = " | ".join(f"{site.size:,} articles" for site in sites)
    print(f"\n| Median of {ROUNDS} | {sizes} | Ratio |\n" + "|---" * (len(sites) + 2) + "|")
    [(last_day,)] = sites[0].database.execute("SELECT max(date) FROM crawler_article")
    rows = []
    for address in addresses(date.fromisoformat(last_day)):
        rounds = [[site.ms(address) for site in sites] for _ in range(ROUNDS)]
        rows.append(row := [statistics.median(times) for times in zip(*rounds, strict=True)])
        cells = " | ".join(f"{ms:.0f} ms" for ms in row)
        print(f"| `{address}` | {cells} | {row[0] / row[-1]:.2f} |", flush=True)
    slowest, ratio = max(row[0] for row in rows), max(row[0] / row[-1] for row in rows)
    print(f"\nThe slowest: {slowest:.0f} ms. The highest ratio: {ratio:.2f}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", type=Path, help="the data folder of a smaller archive")
    beside = parser.parse_args().beside
    if "MERCEK_HOME" not in os.environ:
        parser.error("set MERCEK_HOME to the data folder of a loaded archive")
    homes = [Path(os.environ["MERCEK_HOME"]), *filter(None, [beside])]
    with ExitStack() as stack:
        report([Site(home, stack) for home in homes])


if __name__ == "__main__":
    main()
