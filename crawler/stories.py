"""Gathering the copies of one story, as they arrive, into a cluster that shares a split."""

import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from crawler.bulk import insert_rows
from crawler.duplicates import digest
from crawler.models import Article, Signature, Split
from crawler.models.archive import stable_draw
from ml import similarity
from ml.text import fold

DEV_SHARE = TEST_SHARE = 0.15

_WORD = re.compile(r"\w+")
_LOADED_AT_ONCE = 10_000


class Likeness(NamedTuple):
    """What the copies of a text are known by."""

    cluster: str
    """Equal for texts that differ in nothing but case, punctuation and layout."""
    signature: bytes


def likeness(text: str) -> Likeness:
    return Likeness(digest(*_WORD.findall(fold(text))), similarity.signature(text))


def split_of(cluster: str) -> Split:
    """Copies of a story share a split, so that no model is tested on what it has learned."""
    draw = stable_draw(f"split:{cluster}")
    if draw < TEST_SHARE:
        return Split.TEST
    return Split.DEV if draw < TEST_SHARE + DEV_SHARE else Split.TRAIN


class _Recent:
    """The newest signatures, in this process's memory. The table is the truth."""

    def __init__(self) -> None:
        self.index = similarity.Index()
        self.newest = 0

    def catch_up(self) -> None:
        stored = Signature.objects.order_by("pk").values_list("pk", "value")
        last = stored.last()
        self.newest = max(self.newest, last[0] - self.index.BUCKETS if last else 0)
        while rows := list(stored.filter(pk__gt=self.newest)[:_LOADED_AT_ONCE]):
            ids, signatures = zip(*rows, strict=True)
            self.index.add(ids, signatures)
            self.newest = ids[-1]


@cache
def _recent() -> _Recent:
    return _Recent()


def get_ready() -> None:
    """Do now what `gather` would otherwise do while the database is locked."""
    _recent().catch_up()


def gather(arrivals: Mapping[Article, bytes]) -> list[Article]:
    """Give saved articles, oldest first, the cluster and the split of any earlier copy.

    It returns those that it changed, for the caller to save. Clusters never merge, so an article
    keeps its split.
    """
    signed = {article: signature for article, signature in arrivals.items() if signature}
    recent = _recent()
    recent.catch_up()
    likely = {a: recent.index.meet(a.id, signature) for a, signature in signed.items()}
    insert_rows(Signature, ("article", "value"), [(a.id, value) for a, value in signed.items()])
    recent.newest = max([recent.newest, *(article.id for article in signed)])

    others = {article.id: article for article in signed}
    earlier = {other for ids in likely.values() for other in ids} - others.keys()
    others |= Article.objects.only("cluster", "split", "text").in_bulk(earlier)
    joined = []
    for article, ids in likely.items():
        for other in filter(None, map(others.get, ids)):
            if other != article and similarity.are_copies(article.text, other.text):
                article.cluster, article.split = other.cluster, other.split
                joined.append(article)
                break
    return joined
