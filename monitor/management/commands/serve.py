from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from ml.messages import UserError
from monitor.accounts.links import setup_path
from monitor.accounts.models import has_admin
from monitor.management.base import MercekCommand, add_port
from monitor.server import LOOPBACK, Server


class Command(MercekCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default=LOOPBACK, help="default: this machine alone")
        add_port(parser)

    def prepare(self, options: dict[str, Any]) -> None:
        if options["host"] not in (LOOPBACK, "localhost") and not settings.MERCEK_URL:
            raise UserError(
                "To serve other machines, set MERCEK_URL to the address that people will open, "
                "such as https://mercek.example.org."
            )
        self.server = Server(options["host"], options["port"])
        super().prepare(options)

    def handle(self, **options: Any) -> None:
        with self.server.running():
            self.server.start_workers()
            self.stdout.write(f"Mercek is ready at {self.server.address}/")
            if not has_admin():
                self.stdout.write(f"Create the first admin at {self.server.address}{setup_path()}")
            self.stdout.write(f"Its data is in {settings.MERCEK_HOME}. Ctrl-C stops it.")
            self.stdout.flush()
            self.server.watch_forever()
