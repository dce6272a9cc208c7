"""The time and peak memory of each file reader, on a small and a large file. Nothing is stored.

python -m benchmarks.readers DATA [--only NAME...] [--scale 0.1]
"""

import argparse
import multiprocessing
import os
import re
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import django

from benchmarks.memory import peak_mb
from benchmarks.reader_files import KINDS
from ml.records import Record, read_records

MB = 1024 * 1024


def count(path: Path) -> Counter[str]:
    from crawler.readers import files
    from crawler.readers.rows import Options

    return Counter(type(row).__name__ for row in files.read(path, Options()))


def measure(path: Path, warm_up: Path) -> str:
    """Run in a fresh process, which first loads what this reader needs. Linux only.

    The time includes Tesseract's, and the memory does not.
    """
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "monitor.settings")
    django.setup()
    count(warm_up)
    start = time.perf_counter()
    rows = count(path)
    seconds = time.perf_counter() - start
    # Unlike getrusage, this does not count what the parent held when it started the process.
    peak = peak_mb(os.getpid())
    size = sum(file.stat().st_size for file in (path.glob("*") if path.is_dir() else [path])) / MB
    return f"{size:.2f} | {rows['Found']:,} | {rows['Fault']} | {seconds:.3f} | {peak:.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", choices=[kind.name for kind in KINDS])
    parser.add_argument("--scale", type=float, default=1, help="of the large files")
    arguments = parser.parse_args()
    rows = read_records(arguments.data / "press" / "news.jsonl.gz", Record)
    records = (record for _, record, *_ in rows if isinstance(record, Record))
    # XML can't hold control characters.
    news = [(r.title, r.text) for r in records if not re.search("[\0-\b\v-\x1f]", r.title + r.text)]

    print("| File | MB | Articles | Faults | Seconds | Peak MB |\n|---|---|---|---|---|---|")
    fresh = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1)
    with fresh, tempfile.TemporaryDirectory() as folder:
        os.environ["MERCEK_HOME"] = str(Path(folder, "home"))
        for kind in (kind for kind in KINDS if kind.name in (arguments.only or [kind.name])):
            warm_up = Path(folder, f"warm-up-{kind.name}")
            kind.write(warm_up, news[-1:])
            large = max(int(kind.large * arguments.scale), kind.small)
            for size, items in (("small", kind.small), ("large", large)):
                path = Path(folder, f"{size}-{kind.name}")
                kind.write(path, news[:items])
                print(f"| {path.name} | {fresh.submit(measure, path, warm_up).result()} |")


if __name__ == "__main__":
    main()
