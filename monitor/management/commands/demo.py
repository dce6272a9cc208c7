from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from ml.messages import UserError
from monitor.demo import installation
from monitor.management.base import MercekCommand, add_port
from monitor.server import LOOPBACK, Server


class Command(MercekCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        add_port(parser)
        parser.add_argument("--reset", action="store_true", help="forget the demo's earlier runs")

    def prepare(self, options: dict[str, Any]) -> None:
        if not settings.MERCEK_DEMO:
            raise UserError(
                "Start the demo with `mercek demo`, which keeps it apart from real data."
            )
        self.server = Server(LOOPBACK, options["port"])
        print("Starting the demo, and crawling its archive of invented articles…", flush=True)
        if options["reset"]:
            installation.erase()
        super().prepare(options)

    def handle(self, **options: Any) -> None:
        with installation.crawling() as demo, self.server.running():
            # The others would only compete with the first crawl for the cores.
            self.server.start_workers("crawl")
            passwords = installation.make_accounts()
            while not demo.finish():
                self.server.watch(0.2)
            self.server.start_workers()
            self.stdout.write(f"\nMercek is ready at {self.server.address}/\n\n")
            for name, password in passwords.items():
                self.stdout.write(f"  username: {name:<11}password: {password}")
            self.stdout.write(f"\nThe demo's data is in {settings.MERCEK_HOME}. Ctrl-C stops it.")
            self.stdout.flush()
            self.server.watch_forever()
