"""All that happens to an article as it arrives, from any source."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from annotation.imported import NotTaken, store_labels
from annotation.queue import enqueue
from crawler.arrivals import Arrivals, read_ahead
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


Note = Callable[[Intake], object]
"""Called in the transaction that stores a batch."""


def take_in(records: Sequence[Incoming], note: Note | None = None) -> Intake:
    """Store a batch with its labels, queue it and have it pre-labelled."""
    return _take_in(Arrivals(records).read(), note)


def take_in_all(
    batches: Iterable[Sequence[Incoming]], note: Note | None = None
) -> Iterator[Intake]:
    """`take_in` for each batch, in order. It may draw a few batches ahead of what it yields."""
    for arrivals in read_ahead(batches):
        yield _take_in(arrivals, note)


def _take_in(arrivals: Arrivals, note: Note | None) -> Intake:
    with ingest(arrivals) as batch:
        intake = Intake(batch, store_labels(batch))
        articles = [stored.article for stored in batch]
        enqueue(articles)
        if note:
            note(intake)
    prelabel_arrivals(articles)
    return intake
