import os
from argparse import ArgumentParser
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from crawler.models import Article
from ml.messages import UserError
from ml.records import explain
from monitor.exports.filters import Filters
from monitor.exports.formats import FORMATS
from monitor.management.base import MercekCommand


class Command(MercekCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--format", choices=FORMATS, help="default: by the ending of FILE, or else jsonl"
        )
        parser.add_argument(
            "-o", "--output", type=Path, metavar="FILE", help="default: standard output"
        )
        filters = parser.add_argument_group("filters, as in the address of a list")
        for name, field in Filters.model_fields.items():
            flags = ["-q", "--query"] if name == "q" else [f"--{name}"]
            action = "store_true" if field.annotation is bool else "store"
            filters.add_argument(*flags, dest=name, action=action, help=field.description)

    def handle(self, **options: Any) -> None:
        output: Path | None = options["output"]
        chosen = FORMATS[options["format"] or _format_of(output)]
        if not output and chosen.suffix in ("xlsx", "zip") and self.stdout.isatty():
            raise UserError("This format is no text. Name a file with --output.")
        chunks = chosen.write(_ids(options), True)
        if output:
            _save(chunks, output)
        else:
            self.stdout.buffer.writelines(chunks)


def _format_of(output: Path | None) -> str:
    suffix = output.suffix.lower().removeprefix(".") if output else "jsonl"
    if suffix not in FORMATS:
        raise UserError("The file's ending names no format. Choose one with --format.")
    return suffix


def _ids(options: dict[str, Any]) -> list[int]:
    """In the order of arrival, so that an import elsewhere keeps it."""
    given = {name: options[name] for name in Filters.model_fields if options[name]}
    if not given:
        return list(Article.objects.order_by("id").values_list("id", flat=True))
    try:
        return sorted(Filters(**given).selection().ids())
    except ValidationError as error:
        raise UserError(
            "%(fault)s. See `mercek %(command)s --help`.",
            fault=explain(error),
            command="export_articles",
        ) from None


def _save(chunks: Iterable[bytes], output: Path) -> None:
    """Under another name until it is whole, so that a failure spoils no earlier export."""
    if output.exists() and not output.is_file():
        raise UserError("%(path)s is no file. Name a file with --output.", path=output)
    partial = output.with_name(f"{output.name}.{os.getpid()}.part")
    try:
        with partial.open("wb") as file:
            file.writelines(chunks)
        partial.replace(output)
    except OSError as error:
        raise UserError(
            "%(path)s can't be written (%(cause)s). Check the folder and the disk.",
            path=output,
            cause=error.strerror,
        ) from None
    finally:
        partial.unlink(missing_ok=True)
