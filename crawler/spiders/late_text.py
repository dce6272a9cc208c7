"""Clippings whose page comes before their OCR text. Each waits in quarantine as a blank."""

from collections.abc import Collection

from django.db.models import QuerySet

from crawler.models import Article, Pending
from crawler.models.crawls import MAX_ATTEMPTS
from crawler.records import Clipping


def blanks(clippings: Collection[Clipping]) -> QuerySet[Article]:
    """The articles without text that stand for these clippings of one source."""
    return Article.objects.filter(
        quarantined=True,
        source__in={clipping.source_id for clipping in clippings},
        url__in=[clipping.url for clipping in clippings],
        text="",
    )


def is_news(page: Pending, clipping: Clipping) -> bool:
    """A page that is stored is news only if it has the text that its blank still lacks."""
    if not page.source.fetches.filter(url=clipping.url).exists():
        return True
    return bool(clipping.text) and blanks([clipping]).exists()


def is_awaited(page: Pending, clipping: Clipping) -> bool:
    """Whether to fetch the page again. An analyst may have typed its text meanwhile."""
    return not clipping.text and page.attempts + 1 < MAX_ATTEMPTS and blanks([clipping]).exists()
