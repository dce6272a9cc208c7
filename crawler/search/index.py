"""The search index: each article's words in order, and the vocabulary of them all.

Words are indexed as they were written. Which of them a query means is decided when it is asked,
so the grammar can change and the index stay.
"""

from collections.abc import Iterable, Mapping
from itertools import islice

from django.db import connection, transaction
from django.db.models import Max

from crawler.batches import BATCH_SIZE, in_batches
from crawler.models import Article
from crawler.search.postgresql import PostgreSQL
from crawler.search.sqlite import SQLite
from crawler.search.store import Store
from crawler.search.vocabulary import learn
from ml.turkish.words import words

_STORES: dict[str, type[Store]] = {"sqlite": SQLite, "postgresql": PostgreSQL}

_GAP = "¶"
"""Stands between the title and the text, so that no phrase runs from one into the other."""


def entry(title: str, text: str) -> str:
    """What `add` takes for an article. It needs no database."""
    return " ".join([*words(title), _GAP, *words(text)])


def add(entries: Mapping[int, str]) -> None:
    """Index articles by their ids, in the transaction that stores them."""
    if not entries:
        return
    with transaction.atomic(savepoint=False):
        learn(store(), entries.values())
        store().insert(sorted(entries.items()))


def remove(ids: Iterable[int]) -> None:
    """Forget articles. Call it BEFORE their rows are changed or deleted.

    SQLite's index keeps no copy of the text, and has to be told which words to take out.
    """
    remaining = iter(ids)
    with transaction.atomic(savepoint=False):
        while batch := list(islice(remaining, BATCH_SIZE)):
            stored = Article.objects.filter(id__in=store().holding(batch)).order_by("id")
            texts = stored.values_list("id", "title", "text")
            store().delete([(pk, entry(title, text)) for pk, title, text in texts])


def rebuild() -> None:
    """Index every article afresh, a batch at a time, so that no vote waits for long."""
    with transaction.atomic():
        store().clear()
        last = Article.objects.aggregate(last=Max("id", default=0))["last"]
    for batch in in_batches(Article.objects.filter(id__lte=last).only("title", "text")):
        add({article.id: entry(article.title, article.text) for article in batch})


def install(**_signal: object) -> None:
    """Make the tables, which no model can describe. Django's `flush` doesn't know them either."""
    store().create()
    if not store().is_empty() and not Article.objects.exists():
        store().clear()


def store() -> Store:
    return _STORES[connection.vendor]()
