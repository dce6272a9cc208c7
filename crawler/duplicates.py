"""Telling a repeat of an article from the same story in another paper."""

import hashlib
import re

from crawler.models import Split
from crawler.models.archive import stable_draw
from crawler.records import Incoming, one_line
from ml.text import fold

DEV_SHARE = TEST_SHARE = 0.15

_WORD = re.compile(r"\w+")


def fingerprint(record: Incoming) -> str:
    """Equal when the same outlet printed the same words on the same day."""
    text = one_line(record.original_text or record.text)
    # Clippings whose OCR found nothing differ in their address alone.
    return _digest(text or record.url, record.title, record.outlet_key, str(record.date))


def cluster(text: str) -> str:
    """Equal for texts that differ in nothing but case, punctuation and layout."""
    return _digest(*_WORD.findall(fold(text)))


def split_of(cluster: str) -> Split:
    """Copies of a story share a split, so that no model is tested on what it has learned."""
    draw = stable_draw(f"split:{cluster}")
    if draw < TEST_SHARE:
        return Split.TEST
    return Split.DEV if draw < TEST_SHARE + DEV_SHARE else Split.TRAIN


def _digest(*parts: str) -> str:
    return hashlib.blake2b("\0".join(parts).encode(), digest_size=16).hexdigest()
