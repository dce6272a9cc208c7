"""Reading batches before the database is locked, and a long run of them on a second core."""

from collections import deque
from collections.abc import Container, Iterable, Iterator, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import Self

from crawler import duplicates
from crawler.analysis import Analysis, Given, analyse_all, given_by
from crawler.lexicon import current_lexicon
from crawler.quality import language_model_folder
from crawler.records import Incoming
from crawler.sideline import sideline
from ml.lexicon import Lexicon

_WORTH_A_PROCESS = 250
"""New articles in one batch. With so many, more are likely to follow."""
_AHEAD = 3


class Arrivals:
    """A batch of records, with the analyses of those that the archive lacks."""

    def __init__(self, records: Sequence[Incoming]) -> None:
        self.records = records
        self.fingerprints = duplicates.fingerprints(records)
        self.unknown = self.besides(duplicates.known(self.fingerprints))
        self.analyses: dict[str, Analysis] = {}

    def besides(self, known: Container[str]) -> dict[str, Incoming]:
        """The first record with each of the other fingerprints."""
        others: dict[str, Incoming] = {}
        for key, record in zip(self.fingerprints, self.records, strict=True):
            if key not in known:
                others.setdefault(key, record)
        return others

    def read(self) -> Self:
        self.analyses_of(self.unknown)
        return self

    def analyses_of(self, records: dict[str, Incoming]) -> dict[str, Analysis]:
        if unread := {key: r for key, r in records.items() if key not in self.analyses}:
            self.analyses.update(zip(unread, analyse_all(*_work(unread.values())), strict=True))
        return self.analyses


def read_ahead(batches: Iterable[Sequence[Incoming]]) -> Iterator[Arrivals]:
    """Each batch, read. While the caller stores one, another process may be reading the next."""
    waiting: deque[tuple[Arrivals, Future[list[Analysis]]]] = deque()
    with sideline() as process:
        is_long = False
        for arrivals in map(Arrivals, batches):
            is_long = is_long or len(arrivals.unknown) >= _WORTH_A_PROCESS
            if is_long:
                work = process.submit(analyse_all, *_work(arrivals.unknown.values()))
                waiting.append((arrivals, work))
            else:
                yield arrivals.read()
            if len(waiting) > _AHEAD:
                yield _finished(*waiting.popleft())
        while waiting:
            yield _finished(*waiting.popleft())


def _work(records: Iterable[Incoming]) -> tuple[list[Given], Lexicon, Path | None]:
    return [given_by(record) for record in records], current_lexicon(), language_model_folder()


def _finished(arrivals: Arrivals, work: Future[list[Analysis]]) -> Arrivals:
    arrivals.analyses = dict(zip(arrivals.unknown, work.result(), strict=True))
    return arrivals
