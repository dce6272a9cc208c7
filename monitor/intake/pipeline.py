"""All that happens to an article as it arrives, from any source."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from annotation.imported import NotTaken, store_labels
from annotation.queue import enqueue
from crawler.ingest import Stored, ingest
from crawler.records import Incoming
from monitor.detection.prelabelling import prelabel_arrivals


class Intake(NamedTuple):
    stored: list[Stored]
    """One for each record, in order."""
    not_taken: list[NotTaken]

    @property
    def added(self) -> int:
        return sum(stored.is_new for stored in self.stored)


def take_in(records: Sequence[Incoming], note: Callable[[Intake], object] | None = None) -> Intake:
    """Store a batch with its labels, queue it and have it pre-labelled.

    `note` is called in the transaction that stores it.
    """
    with ingest(records) as batch:
        intake = Intake(batch, store_labels(batch))
        articles = [stored.article for stored in batch]
        enqueue(articles)
        if note:
            note(intake)
    prelabel_arrivals(articles)
    return intake


def take_in_all(
    batches: Iterable[Sequence[Incoming]], note: Callable[[Intake], object] | None = None
) -> Iterator[Intake]:
    """`take_in` for each batch, in order. It may draw a few batches ahead of what it yields."""
    for records in batches:
        yield take_in(records, note)
