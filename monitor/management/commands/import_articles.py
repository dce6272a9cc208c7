import json
from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from typing import Any

from crawler.models import Split
from ml.console import TerminalProgress
from ml.messages import UserError
from monitor.intake.importing import Importer
from monitor.management.base import MercekCommand


class Command(MercekCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("paths", nargs="+", type=Path, metavar="PATH")
        parser.add_argument("--json", action="store_true", help="print the counts as JSON")
        parser.add_argument("--split", choices=Split.values, help="put every article in this split")

    def handle(self, **options: Any) -> None:
        split = Split(options["split"]) if options["split"] else None
        importer = Importer(self.stderr.write, TerminalProgress(), split)
        importer.read(options["paths"])
        counts = asdict(importer.counts)
        summary = ", ".join(f"{count:,} {name}" for name, count in counts.items())
        self.stdout.write(json.dumps(counts) if options["json"] else summary)
        if not importer.loaded:
            raise UserError(
                'No article was read. Each line must be a record such as {"text": "..."}.'
            )
