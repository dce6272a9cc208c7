"""Reading articles from files into the archive, with a report of every row."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from django.db.models import Max
from django.utils import timezone

from annotation.findings import Terms
from annotation.retraction import Watermark
from crawler.batches import BATCH_SIZE
from crawler.models import Outlet, Split
from crawler.readers import files
from crawler.readers.rows import Fault, Found, Options, Rows
from crawler.readers.validation import quoted
from crawler.records import Incoming, Scanned
from ml.messages import Progress, UserError, gettext_noop, no_progress
from ml.records import Finding, missing_file
from ml.text import replace_surrogates
from monitor.intake import ledger
from monitor.intake.models import Entry, Upload
from monitor.intake.pipeline import Intake, take_in_all

BATCH_CHARACTERS = 3_000_000
BATCH_SCAN_BYTES = 30_000_000
BATCH_SECONDS = 10
"""Scans are slow to read, and their articles should not wait for hundreds more."""


@dataclass
class Counts:
    added: int = 0
    duplicates: int = 0
    rejected: int = 0


class Importer:
    """Good rows load, and each of the others is reported with its place.

    All that it reads is recorded as one `Upload`. Given one that was begun, it goes on from there.
    """

    def __init__(
        self,
        report: Callable[[str], object] = lambda _problem: None,
        progress: Progress = no_progress,
        split: Split | None = None,
        *,
        columns: Mapping[str, str] | None = None,
        by: int | None = None,
        upload: Upload | None = None,
    ) -> None:
        self.upload = upload or Upload(split=split or "", columns=dict(columns or {}), by_id=by)
        self._report = report
        self._progress = progress
        self._has_total = False
        self._terms = Terms()
        self._broken: list[Entry] = []

    @property
    def counts(self) -> Counts:
        return Counts(self.upload.added, self.upload.duplicates, self.upload.rejected)

    @property
    def loaded(self) -> int:
        return self.upload.loaded

    def read(self, paths: Sequence[Path]) -> None:
        """Raises a `UserError` if a file is missing, or is broken while no other gave a row."""
        for path in paths:
            if not path.exists():
                raise missing_file(path)
        rows = files.read_all(paths, Options(self.upload.columns, self._tell_share))
        self.take(rows, [replace_surrogates(path.absolute().name) for path in paths])

    def take(self, rows: Iterable[Found | Fault], names: Sequence[str]) -> None:
        """As `read`, for rows that come from no file. The names say where they came from."""
        upload = self.upload
        if not upload.labels_before:
            upload.files, upload.labels_before = upload.files or list(names), list(Watermark.now())
            upload.outlets_before = Outlet.objects.aggregate(last=Max("id"))["last"] or 0
            upload.save(update_fields=["labels_before", "outlets_before"] if upload.id else None)
        try:
            self._store(self._unread(rows))
        except BaseException:
            # A job that is killed is run again, and so has not ended.
            if not upload.token:
                self._end(Upload.State.STOPPED)
            raise
        self._end(Upload.State.DONE)
        if self._broken and not self.loaded:
            *others, last = self._broken
            for entry in others:
                self._report(str(entry))
            raise UserError("%(fault)s", fault=last)
        for entry in self._broken:
            self._report(str(entry))

    def _tell_share(self, stage: str, done: int, total: int) -> None:
        """A reader that knows its total says more than the running count of articles."""
        self._has_total = True
        self._progress(stage, done, total)

    def _unread(self, rows: Iterable[Found | Fault]) -> Rows:
        upload = self.upload
        if upload.turn:
            rows = (row for row in rows if [row.place.file, row.place.sheet] in upload.tables)
        return islice(rows, upload.entries.filter(turn=upload.turn).count(), None)

    def _store(self, rows: Rows) -> None:
        drawn: deque[list[Found | Fault]] = deque()
        said: list[Entry] = []

        def records() -> Iterator[list[Incoming]]:
            for batch in _batches(map(self._vetted, rows)):
                drawn.append(batch)
                yield [row.record for row in batch if isinstance(row, Found)]

        def note(intake: Intake) -> None:
            said[:] = ledger.write(self.upload, drawn.popleft(), intake)

        for _ in take_in_all(records(), note):
            self.upload.refresh_from_db()
            if not self._has_total:
                self._progress(gettext_noop("Reading articles"), self.loaded, 0)
            for entry in said:
                # If nothing loads, a file's own fault is the one line with which the import fails.
                if entry.outcome == Entry.Outcome.REJECTED and not (entry.line or entry.page):
                    self._broken.append(entry)
                else:
                    self._report(str(entry))

    def _vetted(self, row: Found | Fault) -> Found | Fault:
        if isinstance(row, Fault):
            return row
        for finding in row.record.findings:
            if error := self._unknown_term(finding):
                return Fault(row.place, error)
        if split := self.upload.split:
            return Found(row.place, row.record.model_copy(update={"split": Split(split)}))
        return row

    def _unknown_term(self, finding: Finding) -> UserError | None:
        try:
            self._terms.ids(finding.model_copy(update={"category": None}))
        except ValueError:
            return UserError(
                "there is no target group %(name)s; add it to the lexicon, or mend it",
                name=quoted(finding.group),
            )
        try:
            self._terms.ids(finding)
        except ValueError:
            return UserError(
                "there is no category %(name)s; add it to the guideline, or mend it",
                name=quoted(finding.category),
            )
        return None

    def _end(self, state: Upload.State) -> None:
        running = Upload.objects.filter(id=self.upload.id, state=Upload.State.READING)
        running.update(state=state, touched_at=timezone.now())
        self.upload.refresh_from_db()


def _batches(rows: Rows) -> Iterator[list[Found | Fault]]:
    for first in rows:
        batch, due = [first], time.monotonic() + BATCH_SECONDS
        fullness = _weight(first)
        while fullness < 1 and len(batch) < BATCH_SIZE and time.monotonic() < due:
            if (row := next(rows, None)) is None:
                break
            batch.append(row)
            fullness += _weight(row)
        yield batch


def _weight(row: Found | Fault) -> float:
    """The share of a batch that it takes up."""
    if isinstance(row, Fault):
        return 0
    scan = row.record.scan if isinstance(row.record, Scanned) else None
    return len(row.record.text) / BATCH_CHARACTERS + len(scan or b"") / BATCH_SCAN_BYTES
