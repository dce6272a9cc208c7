"""Adding to the vocabulary. Nearly all words of an article are in it already, and are not sent."""

import secrets
import threading
from collections.abc import Iterable

from crawler.search.store import Store
from ml.turkish.words import skeleton

_MOST_REMEMBERED = 300_000


class _Memory(threading.local):
    """Words that this thread has stored, which is true only while the database has its receipt.

    A rollback, a reindex and a restored backup each take the receipt away with the words.
    """

    def __init__(self) -> None:
        self.words: set[str] = set()
        self.receipt = ""


_memory = _Memory()


def learn(store: Store, entries: Iterable[str]) -> None:
    """Call it in a transaction."""
    last, _memory.receipt = _memory.receipt, secrets.token_hex(8)
    if not store.renew_receipt(last, _memory.receipt) or len(_memory.words) > _MOST_REMEMBERED:
        _memory.words = set()
    used: set[str] = set()
    for entry in entries:
        used.update(entry.split(" "))
    new = sorted(used - _memory.words)
    store.learn(dict(zip(new, skeleton(" ".join(new)).split(), strict=True)))
    _memory.words.update(new)
