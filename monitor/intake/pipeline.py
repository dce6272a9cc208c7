"""All that happens to an article as it arrives, from any source."""

from collections.abc import Sequence
from typing import NamedTuple

from annotation.imported import store_labels
from annotation.queue import enqueue
from crawler.ingest import ingest
from crawler.records import Incoming
from monitor.detection.prelabelling import prelabel_arrivals


class Intake(NamedTuple):
    added: int
    contradicting: list[Incoming]
    """Repeats whose label differs from what was decided here. It was not taken."""


def take_in(records: Sequence[Incoming]) -> Intake:
    """Store a batch with its labels, queue it and have it pre-labelled."""
    with ingest(records) as batch:
        contradicting = store_labels(batch)
        articles = [stored.article for stored in batch]
        enqueue(articles)
    prelabel_arrivals(articles)
    return Intake(sum(s.is_new for s in batch), [stored.record for stored in contradicting])
