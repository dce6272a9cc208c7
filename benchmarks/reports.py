"""Today, the check for alerts and the report, on the archive in MERCEK_HOME.

python -m benchmarks.reports

Pages are asked for in this process. The analyst and the reports that it adds are rolled back.
"""

import os
import statistics
import time
from collections.abc import Callable
from functools import partial

import django

ROUNDS = 5


def measure(name: str, work: Callable[[], object]) -> None:
    work()
    walls, processors = [], []
    for _ in range(ROUNDS):
        wall, processor = time.perf_counter(), time.process_time()
        work()
        walls.append(time.perf_counter() - wall)
        processors.append(time.process_time() - processor)
    cells = (f"{1000 * statistics.median(times):,.0f} ms" for times in (walls, processors))
    print("|", " | ".join([name, *cells]), "|", flush=True)


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "monitor.settings"
    django.setup()
    from django.db import transaction
    from django.test import Client

    from crawler.models import Article
    from monitor.accounts.models import User
    from monitor.alerts.checking import raise_alerts
    from monitor.dashboards.sieve import Sieve
    from monitor.reports.models import Report
    from monitor.reports.publishing import publish, usual_period

    client = Client(headers={"Host": "localhost"})

    def get(address: str) -> None:
        assert client.get(address).status_code == 200, address

    Sieve()  # outside the transaction, as it keeps what it has read on disk
    print(f"{Article.objects.count():,} articles\n")
    print(f"| Median of {ROUNDS} | Time | CPU time |\n|---|---|---|")
    with transaction.atomic():
        analyst = User.objects.create_user("benchmark of reports")
        analyst.give_role("analyst")
        client.force_login(analyst)
        draft, published = (Report.objects.create(**usual_period()._asdict()) for _ in range(2))
        publish(published, analyst.id)
        for name, address in {
            "Today": "/today/",
            "A quarter's draft": draft.get_absolute_url(),
            "A published report, with its changes": published.get_absolute_url(),
            "Its Word file": f"{published.get_absolute_url()}download/",
        }.items():
            measure(name, partial(get, address))
        measure("The check for alerts", raise_alerts)
        transaction.set_rollback(True)


if __name__ == "__main__":
    main()
