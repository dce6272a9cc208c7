"""A page of articles for a list."""

from collections.abc import Iterable

from annotation.labels import Labels, labels_of
from crawler.models import Article


def with_labels(ids: Iterable[int]) -> list[tuple[Article, Labels]]:
    """In the order given. A text is read only where the article has no headline."""
    ids = list(ids)
    articles = Article.objects.select_related("outlet").only("title", "date", "outlet").in_bulk(ids)
    labels = labels_of(list(articles.values()))
    return [(articles[article_id], labels[article_id]) for article_id in ids]
