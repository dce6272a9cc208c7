"""What Mercek's commands share."""

from argparse import ArgumentParser
from typing import Any, NoReturn

from django.conf import settings
from django.core.management import BaseCommand, CommandParser, call_command
from django.utils import translation
from filelock import FileLock

from ml.messages import UserError
from monitor.cli import COMMANDS


class MercekCommand(BaseCommand):
    """Speaks English, fails in one line, and finds its database ready."""

    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        "--version",
        "--verbosity",
        "--settings",
        "--pythonpath",
        "--traceback",
        "--no-color",
        "--force-color",
    }

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        def refuse(message: str) -> NoReturn:
            raise UserError(
                "%(fault)s. See `mercek %(command)s --help`.",
                fault=message[:1].upper() + message[1:],
                command=subcommand,
            )

        self.help = COMMANDS[subcommand]
        parser = super().create_parser(prog_name, subcommand, **kwargs)
        parser.error = refuse  # type: ignore[method-assign]
        return parser

    def execute(self, *args: Any, **options: Any) -> str | None:
        with translation.override("en"):
            self.prepare(options)
            return super().execute(*args, **options)

    def prepare(self, options: dict[str, Any]) -> None:
        """Create or upgrade the database. Two commands that start together take turns."""
        with FileLock(settings.MERCEK_HOME / "migrate.lock"):
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def add_port(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=int, default=8000, help="0 takes any free one (default: 8000)"
    )
