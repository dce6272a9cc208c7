import json
import os
from argparse import ArgumentParser
from typing import Any

from ml.console import TerminalProgress
from monitor.detection.prelabelling import prelabel_archive
from monitor.jobs.kinds import LOW_PRIORITY
from monitor.management.base import MercekCommand


class Command(MercekCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--again", action="store_true", help="also those that it has scored")

    def handle(self, **options: Any) -> None:
        os.nice(LOW_PRIORITY)
        self.stdout.write(json.dumps(prelabel_archive(TerminalProgress(), again=options["again"])))
