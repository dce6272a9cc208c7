"""All that happens to an article as it arrives, from any source."""

from collections.abc import Sequence
from typing import NamedTuple

from annotation.imported import NotTaken, store_labels
from annotation.queue import enqueue
from crawler.ingest import ingest
from crawler.records import Incoming
from monitor.detection.prelabelling import prelabel_arrivals


class Intake(NamedTuple):
    added: int
    not_taken: list[NotTaken]


def take_in(records: Sequence[Incoming]) -> Intake:
    """Store a batch with its labels, queue it and have it pre-labelled."""
    with ingest(records) as batch:
        not_taken = store_labels(batch)
        articles = [stored.article for stored in batch]
        enqueue(articles)
    prelabel_arrivals(articles)
    return Intake(sum(s.is_new for s in batch), not_taken)
