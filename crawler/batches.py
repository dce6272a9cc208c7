"""Walking the whole archive in bounded memory."""

from collections.abc import Iterator

from django.db.models import QuerySet

from crawler.models import Article

BATCH_SIZE = 500


def in_batches(articles: QuerySet[Article], size: int = BATCH_SIZE) -> Iterator[list[Article]]:
    """Oldest first, with no cursor left open between batches, so that callers may write."""
    last = 0
    while batch := list(articles.filter(id__gt=last).order_by("id")[:size]):
        last = batch[-1].id
        yield batch
