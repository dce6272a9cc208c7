"""One crawl of one source: what to fetch, and how it went."""

from dataclasses import dataclass, field
from datetime import date, timedelta

from django.utils import timezone

from crawler.models import Source
from ml.messages import UserError

LATE_DAYS = 7
"""Local papers reach a clipping vendor by post, so this many days are listed again."""

_ODD_PAGES = 2
"""So many pages without text may be photographs. More, and nothing else, is a fault."""


@dataclass
class Walk:
    source: Source
    lists_read: int = 0
    clippings_listed: int = 0
    clippings_read: int = 0
    added: int = 0
    problems: list[str] = field(default_factory=list)
    missing_lists: list[str] = field(default_factory=list)
    days_with_links: set[date] = field(default_factory=set)
    days_with_articles: set[date] = field(default_factory=set)
    days_with_odd_pages: set[date] = field(default_factory=set)
    interrupted_days: set[date] = field(default_factory=set)

    @property
    def days(self) -> list[date]:
        first = self.source.first_day
        if self.source.complete_through:
            first = max(first, self.source.complete_through - timedelta(LATE_DAYS))
        return [first + timedelta(n) for n in range((timezone.localdate() - first).days + 1)]

    @property
    def unfinished_days(self) -> set[date]:
        """One odd page among a day's articles is no reason to list that day for ever."""
        return self.interrupted_days | (self.days_with_odd_pages - self.days_with_articles)

    def save(self) -> None:
        """Note where the next crawl starts: never past a day that may still have more to give."""
        if self.days_with_articles:
            through = min([max(self.days_with_links), *self.unfinished_days])
            # An admin who changed the source meanwhile wants its past read again.
            Source.objects.filter(
                id=self.source.id,
                first_day=self.source.first_day,
                list_address=self.source.list_address,
            ).update(complete_through=through)

    def check(self) -> None:
        """A source that can't be read must not look like a calm news day."""
        faults = self.problems + self.missing_lists
        if faults and not self.lists_read:
            raise UserError(
                "No list of %(source)s could be read. Check its address. %(cause)s",
                source=self.source,
                cause=faults[0],
            )
        if self.lists_read and not self.days_with_links:
            raise UserError(
                "The lists of %(source)s have no link that matches %(selector)s. "
                "Check that selector, and the first day.",
                source=self.source,
                selector=self.source.clipping_links,
            )
        in_vain = self.clippings_listed and self.unfinished_days and not self.clippings_read
        if in_vain and (self.clippings_listed > _ODD_PAGES or not self.days_with_articles):
            raise UserError(
                "No clipping of %(source)s could be read. Check its selectors. %(cause)s",
                source=self.source,
                cause=faults[0],
            )
