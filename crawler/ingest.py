"""The one way into the archive."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from django.db import transaction

from crawler import duplicates
from crawler.lexicon import current_lexicon
from crawler.models import Article, Fetch, Outlet
from crawler.naming import Names, find_names, refresh_names, store_names
from crawler.quality import current_filter, describe
from crawler.records import Clipping, Incoming, Scanned
from crawler.scans import store_scan
from ml.ocr import OcrFilter
from ml.text import normalize


class Stored(NamedTuple):
    """An article in the archive, and the record that brought it, with any labels."""

    article: Article
    record: Incoming
    is_new: bool


@contextmanager
def ingest(records: Sequence[Incoming]) -> Iterator[list[Stored]]:
    """Normalise, filter and store a batch. A repeat yields the article that was there.

    The slow reading happens before the database is locked. The `with` block runs in the
    transaction that stores the articles, so that they and their labels arrive together.
    """
    prints = [duplicates.fingerprint(record) for record in records]
    known = set(
        Article.objects.filter(fingerprint__in=prints).values_list("fingerprint", flat=True)
    )
    unknown: dict[str, Incoming] = {}
    for key, record in zip(prints, records, strict=True):
        if key not in known:
            unknown.setdefault(key, record)
    drafts = _read(unknown) if unknown else {}

    with transaction.atomic():
        # Asked again, because another import may have been quicker.
        articles = Article.objects.in_bulk(prints, field_name="fingerprint")
        new = {key: draft for key, draft in drafts.items() if key not in articles}
        _store(list(new.values()))
        articles |= {key: names.article for key, (_, names) in new.items()}
        _move_to_given_splits(zip((articles[key] for key in prints), records, strict=True))
        Fetch.objects.bulk_create(
            [Fetch(source_id=r.source_id, url=r.url) for r in records if isinstance(r, Clipping)],
            ignore_conflicts=True,
        )
        yield [
            Stored(articles[key], record, is_new=new.pop(key, None) is not None)
            for key, record in zip(prints, records, strict=True)
        ]


def replace_text(article: Article, text: str) -> None:
    """Give an article another text, keeping the original. It must have no vote yet."""
    if article.original_text is None:
        article.original_text = article.text
    article.text = normalize(text)
    article.cluster = duplicates.cluster(article.text)
    describe(article, current_filter().assess(article.text))
    article.save()
    refresh_names([article], current_lexicon())


def _read(records: dict[str, Incoming]) -> dict[str, tuple[Incoming, Names]]:
    lexicon, ocr = current_lexicon(), current_filter()
    return {
        fingerprint: (record, find_names(_draft(record, fingerprint, ocr), lexicon))
        for fingerprint, record in records.items()
    }


def _draft(record: Incoming, fingerprint: str, ocr: OcrFilter) -> Article:
    text = normalize(record.text)
    quality = ocr.assess(text)
    if record.original_text:
        as_it_came = ocr.assess(normalize(record.original_text))
        quality = as_it_came if as_it_came.repaired == text else quality
    # Repair would move the words from under their passages, and an export is repaired already.
    if quality.repaired and not record.passages and record.original_text is None:
        text = quality.repaired
    unreadable = quality.unreadable if record.quarantined is None else record.quarantined
    original = (record.original_text or record.text).replace("\0", "")
    cluster = duplicates.cluster(text)
    article = Article(
        **record.model_dump(include={"title", "type", "date", "author", "url", "page", "language"}),
        external_id=record.id,
        scope=record.scope or "",
        text=text,
        original_text=None if original == text else original,
        fingerprint=fingerprint,
        cluster=cluster,
        split=record.split or duplicates.split_of(cluster),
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


def _store(drafts: Sequence[tuple[Incoming, Names]]) -> None:
    outlets: dict[str, Outlet] = {}
    for record, names in drafts:
        if key := record.outlet_key:
            if key not in outlets:
                outlets[key], _ = Outlet.objects.get_or_create(
                    key=key,
                    defaults={
                        "name": record.outlet,
                        "scope": record.scope or "",
                        "city": record.city,
                    },
                )
            names.article.outlet = outlets[key]
        if isinstance(record, Clipping):
            names.article.source_id = record.source_id
        if isinstance(record, Scanned) and record.scan:
            names.article.scan = store_scan(record.scan)
    Article.objects.bulk_create(names.article for _, names in drafts)
    store_names([names for _, names in drafts])
