"""Telling that an article is in the archive already. `stories` finds it in other papers."""

import hashlib
from collections.abc import Sequence

from crawler.models import Article
from crawler.outlets import outlets_of, spellings_of
from crawler.records import Incoming, one_line


def fingerprints(records: Sequence[Incoming]) -> list[str]:
    """Equal when the same outlet printed the same words on the same day.

    An outlet may have had another name when the article first came, so each of them is tried.
    """
    outlets = outlets_of(records)
    spellings = spellings_of(filter(None, outlets))
    choices = [
        _fingerprints(record, spellings[outlet] if outlet else [""])
        for record, outlet in zip(records, outlets, strict=True)
    ]
    earlier = known([key for keys in choices for key in keys[1:]])
    return [next((key for key in keys if key in earlier), keys[0]) for keys in choices]


def known(keys: Sequence[str]) -> set[str]:
    return set(Article.objects.only("fingerprint").in_bulk(keys, field_name="fingerprint"))


def digest(*parts: str) -> str:
    return hashlib.blake2b("\0".join(parts).encode(), digest_size=16).hexdigest()


def _fingerprints(record: Incoming, outlets: Sequence[str]) -> list[str]:
    # Clippings whose OCR found nothing differ in their address alone.
    words = one_line(record.original_text or record.text) or record.url
    return [digest(words, record.title, outlet, str(record.date)) for outlet in outlets]
