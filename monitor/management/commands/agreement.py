import json
from argparse import ArgumentParser
from typing import Any

from annotation.agreement import agreement
from monitor.management.base import MercekCommand


class Command(MercekCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="print the figures as JSON")

    def handle(self, **options: Any) -> None:
        result = agreement()
        if options["json"]:
            names = ("n", "cohen_kappa", "observed", "left_out")
            self.stdout.write(json.dumps({name: getattr(result, name) for name in names}))
        elif result.cohen_kappa is None:
            self.stdout.write(result.why_undefined)
        else:
            self.stdout.write(
                f"Cohen's kappa is {result.cohen_kappa:.4f}, over {result.n:,} articles."
            )
