import json
from argparse import ArgumentParser
from typing import Any

from ml.classifiers import DEFAULT_CHECKPOINT, MODELS
from ml.console import TerminalProgress
from monitor.detection.training import retrain
from monitor.management.base import MercekCommand


class Command(MercekCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--model", choices=list(MODELS), default=next(iter(MODELS)))
        parser.add_argument(
            "--checkpoint",
            default="",
            help=f"a hub name or a folder (default: {DEFAULT_CHECKPOINT})",
        )

    def handle(self, **options: Any) -> None:
        result = retrain(
            TerminalProgress(), model=options["model"], checkpoint=options["checkpoint"]
        )
        self.stdout.write(json.dumps(result))
