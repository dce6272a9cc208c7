"""Writing down how a crawl goes, for the health page."""

from contextlib import suppress
from datetime import timedelta

from django.utils import timezone

from crawler.models import Crawl, Source
from crawler.problems import Problem
from ml.messages import UserError

PROBLEMS_KEPT = 50
HISTORY = timedelta(days=400)

_LONGEST_PLACE = 300


class Journal:
    """Its crawl is stored only when it is saved, so a preview can keep one too."""

    def __init__(self, source: Source) -> None:
        self.crawl = Crawl(source=source)
        self._credentials = None
        with suppress(UserError):  # the crawl itself reports that
            self._credentials = source.credentials

    def report(self, error: UserError, place: str) -> None:
        self.crawl.errors += 1
        if len(self.crawl.first_problems) < PROBLEMS_KEPT:
            self.crawl.first_problems.append(self._problem(error, place))

    def fail(self, fault: Crawl.Fault, error: UserError, *, with_cause: bool = False) -> None:
        """`with_cause` adds the first of the problems."""
        self.crawl.fault = fault
        self.crawl.errors = max(self.crawl.errors, 1)
        self.crawl.failure = [self._problem(error), *self.crawl.first_problems[:with_cause]]

    def finish(self) -> None:
        self.crawl.finished_at = timezone.now()
        self.crawl.save()
        self.crawl.source.crawls.filter(started_at__lt=timezone.now() - HISTORY).delete()

    def _problem(self, error: UserError, place: str = "") -> Problem:
        hide = self._credentials.hidden_in if self._credentials else str
        values = {name: hide(value) for name, value in error.values.items()}
        return Problem(hide(place)[:_LONGEST_PLACE], error.template, values)
