"""Import a file into a new MERCEK_HOME, beside Label Studio: python -m benchmarks.importing FILE.

`benchmarks.year` makes such a file, and other benchmarks use the archive that this leaves.
Memory is read from /proc, so this needs Linux.
"""

import argparse
import json
import os
import sqlite3
import subprocess
import time
from contextlib import closing, suppress
from datetime import datetime
from itertools import islice, pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import desk_label_studio as label_studio
from benchmarks.memory import resident_mb
from benchmarks.year import records_of
from tests.processes import MERCEK, descendants

LABEL_STUDIO_ARTICLES = 22_000


def time_mercek(file: Path, database: Path) -> None:
    started, peak = time.perf_counter(), 0.0
    command = [str(MERCEK), "import_articles", str(file), "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        while process.returncode is None:
            peak = max(peak, sum(map(resident_mb, [process.pid, *descendants(process.pid)])))
            with suppress(subprocess.TimeoutExpired):
                printed, _ = process.communicate(timeout=2)
    seconds, added = time.perf_counter() - started, json.loads(printed)["added"]
    print(f"Mercek: {added:,} in {seconds:.0f} s, {added / seconds:,.0f} a second, {peak:.0f} MB")
    with closing(sqlite3.connect(database)) as connection:
        stamps = connection.execute("SELECT added_at FROM crawler_article ORDER BY id").fetchall()
    marks = [datetime.fromisoformat(stamps[(added - 1) * n // 10][0]) for n in range(11)]
    rates = (added / 10 / (end - start).total_seconds() for start, end in pairwise(marks))
    print("A second, in each tenth:", *(f"{rate:,.0f}" for rate in rates))
    print(f"The database: {database.stat().st_size / 2**20:,.0f} MB")


def time_label_studio(file: Path, executable: Path) -> None:
    records = islice(records_of(file), LABEL_STUDIO_ARTICLES)
    tasks = [{"title": record.title, "text": record.text} for record in records]
    with TemporaryDirectory() as folder:
        label_studio.prepare(executable, [], ["admin"], Path(folder))
        with label_studio.serving(executable, Path(folder)) as address:
            started = time.perf_counter()
            label_studio.import_articles(address, "admin", tasks)
            rate = len(tasks) / (time.perf_counter() - started)
            print(f"Label Studio {label_studio.version(address)}: {rate:,.0f} a second")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="JSON Lines, with some thousands of articles")
    parser.add_argument("--label-studio", type=Path, help="its executable")
    arguments = parser.parse_args()
    home = os.environ.get("MERCEK_HOME")
    if not home or Path(home).exists():
        parser.error("set MERCEK_HOME to a folder that is not there yet")
    time_mercek(arguments.file, Path(home) / "mercek.sqlite3")
    if arguments.label_studio:
        time_label_studio(arguments.file, arguments.label_studio)


if __name__ == "__main__":
    main()
