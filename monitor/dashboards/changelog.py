"""Which articles have changed since a reader last looked."""

from collections.abc import Sequence
from typing import NamedTuple

from monitor.dashboards.models import Change

LATE = 20_000
"""PostgreSQL numbers entries before they commit, so one may turn up behind this many others."""

Entry = tuple[int, int]
"""An id and its token."""


class Bookmark(NamedTuple):
    settled: Entry
    """No entry is still to come before this one."""
    beyond: frozenset[Entry]
    """Those after it that were seen. There are none unless the numbering has a hole."""


def end_of_log() -> Bookmark:
    entries = Change.objects.order_by("-id").values_list("id", "token")[:LATE]
    return _bookmark(list(entries)[::-1] or [(0, 0)])


def changed_since(bookmark: Bookmark) -> tuple[set[int], Bookmark] | None:
    """None if the log can't tell: it was trimmed, rolled back or restored from a backup."""
    rows = Change.objects.filter(id__gte=bookmark.settled[0]).order_by("id")
    log = {
        (pk, token): article for pk, token, article in rows.values_list("id", "token", "article")
    }
    seen = bookmark.beyond | {bookmark.settled}
    if not seen <= log.keys():
        return None
    return {log[entry] for entry in log.keys() - seen}, _bookmark(list(log))


def _bookmark(entries: Sequence[Entry]) -> Bookmark:
    hopeless = entries[-1][0] - LATE
    at = 0
    while at + 1 < len(entries) and entries[at + 1][0] <= max(entries[at][0] + 1, hopeless):
        at += 1
    return Bookmark(entries[at], frozenset(entries[at + 1 :]))
