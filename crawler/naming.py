"""Which groups and watch words an article names."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.db import transaction

from crawler.bulk import insert_rows
from crawler.models import Article, Keyword, NamedGroup, TargetGroup
from ml.lexicon import Lexicon
from ml.mentions import find_mentions, find_watch_words


class Names(NamedTuple):
    """What the lexicon finds in an article's title and text."""

    mentions: dict[str, list[list[str | int]]]
    """As `Article.mentions` keeps them."""
    groups: set[str]
    keywords: set[str]


def find_names(title: str, text: str, lexicon: Lexicon) -> Names:
    names = Names({}, set(), set())
    for part, words in (("title", title), ("text", text)):
        mentions = find_mentions(words, lexicon)
        names.mentions[part] = [[group, start, end] for group, start, end in mentions]
        names.groups.update(mention.group for mention in mentions)
        names.keywords.update(hit.word for hit in find_watch_words(words, lexicon))
    return names


def link_names(found: Mapping[int, Names]) -> None:
    """Link articles that have no links yet, by their ids, to what was found in them."""
    groups = dict(TargetGroup.objects.values_list("slug", "id"))
    keywords = dict(Keyword.objects.values_list("text", "id"))
    insert_rows(
        NamedGroup,
        ("article", "group"),
        [(article, groups[slug]) for article, names in found.items() for slug in names.groups],
    )
    insert_rows(
        Article.keywords.through,
        ("article", "keyword"),
        [
            (article, keywords[word])
            for article, names in found.items()
            # An admin may have removed a word since the snapshot was taken.
            for word in names.keywords & keywords.keys()
        ],
    )


@transaction.atomic
def replace_names(found: Mapping[Article, Names]) -> None:
    changed = [article for article, names in found.items() if article.mentions != names.mentions]
    for article in changed:
        article.mentions = found[article].mentions
    Article.objects.bulk_update(changed, ["mentions"])
    NamedGroup.objects.filter(article__in=found).delete()
    Article.keywords.through.objects.filter(article__in=found).delete()
    link_names({article.id: names for article, names in found.items()})


def refresh_names(articles: Sequence[Article], lexicon: Lexicon) -> None:
    """Search stored articles again, after the lexicon has changed."""
    replace_names({a: find_names(a.title, a.text, lexicon) for a in articles})
