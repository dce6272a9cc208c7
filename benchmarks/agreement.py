"""The speed of the agreement pages, and how often their intervals hold the truth.

python -m benchmarks.agreement
"""

import argparse
import os
import statistics
import time
from tempfile import TemporaryDirectory

import django
import numpy as np
from django.test import Client
from statsmodels.stats.inter_rater import cohens_kappa

SHARES = np.array([0.0138, 0.0062, 0.0062, 0.9738])
"""Both, only the first, only the second and neither: 2% hateful, with a kappa of 0.68."""
TRIALS = 2000
PAGES = [
    "/agreement/",
    *(f"/agreement/?by={by}" for by in ("month", "pair", "group", "target", "category")),
    "/agreement/cell/?first=not_hateful&second=not_hateful",
    "/review/",
]


def speed(articles: int) -> None:
    from benchmarks.agreement_archive import fill

    client = Client(headers={"Host": "localhost"})
    client.force_login(fill(articles, SHARES))
    print(f"| Page, with {articles:,} double-coded articles | Median CPU time of 5 |\n|---|---|")
    for address in PAGES:
        seconds = []
        for _ in range(5):
            started = time.process_time()
            assert client.get(address).status_code == 200
            seconds.append(time.process_time() - started)
        print(f"| `{address}` | {statistics.median(seconds):.2f} s |", flush=True)


def coverage() -> None:
    from annotation.coefficients import COEFFICIENTS, Table

    kappa = COEFFICIENTS["cohen_kappa"].formula
    truth, draw = float(kappa(SHARES)), np.random.default_rng(1)
    print(f"\n| Articles | Holds the true kappa of {truth:.2f} | The textbook interval |")
    print("|---|---|---|")
    for n in (100, 300, 1000, 10_000):
        tables, counts = np.unique(draw.multinomial(n, SHARES, TRIALS), axis=0, return_counts=True)
        ours = theirs = defined = 0
        for cells, count in zip(tables, counts, strict=True):
            if found := Table(*cells).estimate(kappa):
                with np.errstate(all="ignore"):
                    textbook = cohens_kappa(cells.reshape(2, 2))
                ours += count * (found.low <= truth <= found.high)
                theirs += count * (textbook.kappa_low <= truth <= textbook.kappa_upp)
                defined += count
        print(f"| {n:,} | {ours / defined:.1%} | {theirs / defined:.1%} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--articles", type=int, default=50_000)
    options = parser.parse_args()
    with TemporaryDirectory() as home:
        os.environ.update(MERCEK_HOME=home, DJANGO_SETTINGS_MODULE="monitor.settings")
        django.setup()
        speed(options.articles)
        coverage()


if __name__ == "__main__":
    main()
