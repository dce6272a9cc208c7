import json
import signal
from argparse import ArgumentParser
from typing import Any

from crawler.models import Source
from ml.console import TerminalProgress
from ml.messages import UserError
from monitor.intake.crawling import crawl_sources
from monitor.management.base import MercekCommand


class Command(MercekCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("names", nargs="*", metavar="SOURCE", help="default: all on schedule")

    def handle(self, **options: Any) -> None:
        names = options["names"]
        sources = list(Source.objects.filter(**{"name__in": names} if names else {"enabled": True}))
        if unknown := set(names) - {source.name for source in sources}:
            raise UserError("There is no source %(name)s. See the Sources page.", name=min(unknown))
        if not sources:
            raise UserError("There is no source to crawl. Add one on the Sources page.")
        # Twisted would swallow a KeyboardInterrupt. A crawl may end at any moment.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        failures = []
        for walk in crawl_sources(sources, TerminalProgress()):
            try:
                walk.check()
            except UserError as error:
                failures.append(error)
                continue
            for problem in walk.problems:
                self.stderr.write(problem)
            counts = {
                "source": walk.source.name,
                "added": walk.added,
                "problems": len(walk.problems),
            }
            self.stdout.write(json.dumps(counts, ensure_ascii=False))
        if failures:
            for failure in failures[:-1]:
                self.stderr.write(str(failure))
            raise failures[-1]
