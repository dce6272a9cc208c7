import json
import signal
from argparse import ArgumentParser
from datetime import date
from typing import Any

from django.utils import timezone

from crawler.dates import parse_date
from crawler.models import Crawl, Source
from crawler.spiders.run import crawl
from crawler.spiders.walk import Period, Walk
from ml.console import TerminalProgress
from ml.messages import UserError
from monitor.intake.crawling import store
from monitor.intake.watching import take_in_folder
from monitor.management.base import MercekCommand


def day(text: str) -> date:
    return parse_date(text)


class Command(MercekCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("names", nargs="*", metavar="SOURCE", help="default: all on schedule")
        parser.add_argument(
            "--from", dest="first", type=day, metavar="DAY", help="backfill, from this day"
        )
        parser.add_argument(
            "--to", dest="last", type=day, metavar="DAY", help="to this one (default: today)"
        )

    def handle(self, **options: Any) -> None:
        backfill, progress = _period(options["first"], options["last"]), TerminalProgress()
        sources = _sources(options["names"])
        folders = [source for source in sources if source.kind == Source.Kind.FOLDER]
        walks = [Walk(s, store, progress, backfill) for s in sources if s not in folders]
        crawls = [take_in_folder(folder, progress) for folder in folders]
        if walks:
            # Twisted would swallow a KeyboardInterrupt. A crawl may end at any moment.
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            crawl(walks)
        self._report([*crawls, *(walk.journal.crawl for walk in walks)])

    def _report(self, crawls: list[Crawl]) -> None:
        for done in (c for c in crawls if not c.fault):
            for problem in done.problems:
                self.stderr.write(str(problem))
            counts = {"source": done.source.name, "added": done.added, "problems": done.errors}
            self.stdout.write(json.dumps(counts, ensure_ascii=False))
        if failures := [f"{c.source}: {c.why_failed}" for c in crawls if c.fault]:
            for failure in failures[:-1]:
                self.stderr.write(failure)
            raise UserError("%(failure)s", failure=failures[-1])


def _sources(names: list[str]) -> list[Source]:
    sources = list(Source.objects.filter(**{"name__in": names} if names else {"enabled": True}))
    if unknown := set(names) - {source.name for source in sources}:
        raise UserError("There is no source %(name)s. See the Sources page.", name=min(unknown))
    if not sources:
        raise UserError("There is no source to crawl. Add one on the Sources page.")
    return sources


def _period(first: date | None, last: date | None) -> Period | None:
    if first is None and last is None:
        return None
    last = min(last or date.max, timezone.localdate())
    if first is None or first > last:
        raise UserError("Give --from a day that is not after --to, nor after today.")
    return Period(first, last)
