import json
from argparse import ArgumentParser, ArgumentTypeError
from dataclasses import asdict
from pathlib import Path
from typing import Any

from crawler.models import Split
from crawler.readers.columns import FIELDS, vote_position
from ml.console import TerminalProgress
from ml.messages import UserError
from monitor.intake.importing import Importer
from monitor.management.base import MercekCommand


class Command(MercekCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "paths", nargs="+", type=Path, metavar="PATH", help="a file, a folder or a zip"
        )
        parser.add_argument("--json", action="store_true", help="print the counts as JSON")
        parser.add_argument("--split", choices=Split.values, help="put every article in this split")
        parser.add_argument(
            "--column",
            action="append",
            type=_column,
            default=[],
            metavar="FIELD=HEADER",
            help="a table's column for a field, as in text=İçerik or text=#3; FIELD= takes none",
        )

    def handle(self, **options: Any) -> None:
        split = Split(options["split"]) if options["split"] else None
        columns = dict(options["column"])
        importer = Importer(self.stderr.write, TerminalProgress(), split, columns=columns)
        importer.read(options["paths"])
        counts = asdict(importer.counts)
        summary = ", ".join(f"{count:,} {name}" for name, count in counts.items())
        if quarantined := importer.upload.quarantined:
            summary += f"; {quarantined:,} of those added are in quarantine"
        self.stdout.write(json.dumps(counts) if options["json"] else summary)
        if not importer.loaded:
            raise UserError(
                'No article was read. Each row needs a text, as in {"text": "..."} '
                "or under a header such as “Metin”."
            )


def _column(choice: str) -> tuple[str, str]:
    field, is_pair, header = (part.strip() for part in choice.partition("="))
    if not is_pair or (field not in FIELDS and vote_position(field) is None):
        raise ArgumentTypeError(f"write FIELD=HEADER, where FIELD is one of {', '.join(FIELDS)}")
    return field, header
