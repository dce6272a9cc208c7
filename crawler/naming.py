"""Which groups and watch words an article names."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction

from crawler.models import Article, Keyword, NamedGroup, TargetGroup
from ml.lexicon import Lexicon
from ml.mentions import find_mentions, find_watch_words


class Names(NamedTuple):
    """What the lexicon finds in an article's title and text."""

    article: Article
    groups: set[str]
    keywords: set[str]


def find_names(article: Article, lexicon: Lexicon) -> Names:
    """Search the article, and set its `mentions`. Nothing is saved."""
    parts = {"title": article.title, "text": article.text}
    article.mentions = {
        part: [
            [mention.group, mention.start, mention.end] for mention in find_mentions(text, lexicon)
        ]
        for part, text in parts.items()
    }
    return Names(
        article,
        groups={group for found in article.mentions.values() for group, _, _ in found},
        keywords={hit.word for text in parts.values() for hit in find_watch_words(text, lexicon)},
    )


def store_names(found: Sequence[Names]) -> None:
    """Link saved articles to what was found in them, in place of any earlier links."""
    groups = dict(TargetGroup.objects.values_list("slug", "id"))
    keywords = dict(Keyword.objects.values_list("text", "id"))
    used = Article.keywords.through
    articles = [names.article.id for names in found]
    NamedGroup.objects.filter(article__in=articles).delete()
    NamedGroup.objects.bulk_create(
        NamedGroup(article_id=names.article.id, group_id=groups[slug])
        for names in found
        for slug in names.groups
    )
    used.objects.filter(article__in=articles).delete()
    used.objects.bulk_create(
        used(article_id=names.article.id, keyword_id=keywords[word])
        for names in found
        # An admin may have removed a word since the snapshot was taken.
        for word in names.keywords & keywords.keys()
    )


def refresh_names(articles: Sequence[Article], lexicon: Lexicon) -> None:
    """Search stored articles again, after the lexicon or their text has changed."""
    before = {article.id: article.mentions for article in articles}
    found = [find_names(article, lexicon) for article in articles]
    with transaction.atomic():
        changed = [article for article in articles if article.mentions != before[article.id]]
        Article.objects.bulk_update(changed, ["mentions"])
        store_names(found)
