"""`auto` from text to stored result, beside the reference pipeline."""

import subprocess
import sys

from benchmarks.classifiers.bench import Bench


def pipeline_speed(bench: Bench) -> None:
    model = bench.model("auto", "tweets_and_news")
    command = [sys.executable, "-m", "benchmarks.prelabel", str(bench.data), str(model)]
    for title, options in (
        ("News that names a group which queues", ["--articles", "1", "5000"]),
        ("News that names any group", ["--articles", "100000", "--any-group"]),
    ):
        print(f"\n{title}\n", flush=True)
        subprocess.check_call([*command, *options])
