"""`auto` from text to stored result, beside the reference pipeline."""

import subprocess
import sys

from benchmarks.classifiers.bench import Bench


def pipeline_speed(bench: Bench) -> None:
    model = bench.model("auto", "tweets_and_news")
    subprocess.check_call([sys.executable, "-m", "benchmarks.prelabel", bench.data, model])
