"""The one way into the archive."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from django.db import transaction

from crawler import stories
from crawler.analysis import Analysis, Given, analyse
from crawler.arrivals import Arrivals
from crawler.batches import BATCH_SIZE
from crawler.lexicon import current_lexicon
from crawler.models import Article, Fetch, Outlet, Signature
from crawler.naming import link_names, replace_names
from crawler.outlets import outlets_of
from crawler.quality import current_filter, describe
from crawler.records import Clipping, Incoming, Scanned
from crawler.scans import store_scan
from crawler.search import index

_COPIED = {"title", "type", "date", "author", "url", "page", "language"}


class Stored(NamedTuple):
    """An article in the archive, and the record that brought it, with any labels."""

    article: Article
    record: Incoming
    is_new: bool


@contextmanager
def ingest(arrivals: Arrivals) -> Iterator[list[Stored]]:
    """Store a batch that has been read. A repeat yields the article that was there.

    The `with` block runs in the transaction that stores the articles, so that they and their
    labels arrive together.
    """
    records, prints = arrivals.records, arrivals.fingerprints
    if arrivals.analyses:
        stories.get_ready()
    with transaction.atomic():
        # Asked again, because another import may have been quicker, or been undone.
        articles = Article.objects.in_bulk(prints, field_name="fingerprint")
        new = arrivals.besides(articles)
        articles |= _store(new, arrivals.analyses_of(new))
        _move_to_given_splits(zip((articles[key] for key in prints), records, strict=True))
        Fetch.objects.bulk_create(
            [Fetch(source_id=r.source_id, url=r.url) for r in records if isinstance(r, Clipping)],
            ignore_conflicts=True,
        )
        yield [
            Stored(articles[key], record, is_new=new.pop(key, None) is not None)
            for key, record in zip(prints, records, strict=True)
        ]


@transaction.atomic
def replace_text(article: Article, text: str) -> None:
    """Give an article another text, keeping the original. It must have no vote yet."""
    analysis = analyse(Given(article.title, text), current_lexicon(), current_filter())
    index.remove([article.id])
    Signature.objects.filter(article=article).delete()
    if article.original_text is None:
        article.original_text = article.text
    article.text, article.cluster = analysis.text, analysis.likeness.cluster
    describe(article, analysis.quality)
    stories.gather({article: analysis.likeness.signature})
    article.save()
    replace_names({article: analysis.names})
    index.add({article.id: analysis.search_entry})


@transaction.atomic
def remove(ids: Sequence[int]) -> None:
    """Delete articles. Their votes, decisions and places in the queue must be gone already."""
    index.remove(ids)
    for start in range(0, len(ids), BATCH_SIZE):
        articles = Article.objects.filter(id__in=ids[start : start + BATCH_SIZE])
        articles.only("id").delete()


def _store(records: dict[str, Incoming], analyses: dict[str, Analysis]) -> dict[str, Article]:
    if not records:
        return {}
    outlets = outlets_of(list(records.values()))
    articles = {
        key: _draft(key, record, analyses[key], outlet)
        for (key, record), outlet in zip(records.items(), outlets, strict=True)
    }
    Article.objects.bulk_create(articles.values())
    found = {article: analyses[key] for key, article in articles.items()}
    copies = stories.gather({a: analysis.likeness.signature for a, analysis in found.items()})
    for copy in copies:
        Article.objects.filter(id=copy.id).update(cluster=copy.cluster, split=copy.split)
    link_names({article.id: analysis.names for article, analysis in found.items()})
    index.add({article.id: analysis.search_entry for article, analysis in found.items()})
    return articles


def _draft(key: str, record: Incoming, analysis: Analysis, outlet: Outlet | None) -> Article:
    text, quality, cluster = analysis.text, analysis.quality, analysis.likeness.cluster
    unreadable = quality.unreadable if record.quarantined is None else record.quarantined
    original = (record.original_text or record.text).replace("\0", "")
    article = Article(
        **record.model_dump(include=_COPIED),
        outlet=outlet,
        source_id=record.source_id if isinstance(record, Clipping) else None,
        scan=store_scan(record.scan) if isinstance(record, Scanned) and record.scan else None,
        external_id=record.id,
        scope=record.scope or "",
        text=text,
        original_text=None if original == text else original,
        mentions=analysis.names.mentions,
        fingerprint=key,
        cluster=cluster,
        split=record.split or stories.split_of(cluster),
        # Someone who labelled it could read it, whatever the filter thinks.
        quarantined=unreadable and not record.has_labels,
    )
    describe(article, quality)
    return article


def _move_to_given_splits(pairs: Iterable[tuple[Article, Incoming]]) -> None:
    moves = {article: r.split for article, r in pairs if r.split and r.split != article.split}
    for split in set(moves.values()):
        Article.objects.filter(id__in=[a.id for a in moves if moves[a] == split]).update(
            split=split
        )
