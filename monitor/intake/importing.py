"""Reading articles from files."""

import shutil
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from django.conf import settings

from annotation.findings import Terms
from crawler.batches import BATCH_SIZE
from crawler.models import Split
from crawler.records import Incoming
from ml.messages import Progress, UserError, gettext_noop
from ml.records import Rejected, missing_file, read_records
from monitor.intake.pipeline import take_in

BATCH_CHARACTERS = 3_000_000
PROBLEMS_KEPT = 200


@dataclass
class Counts:
    added: int = 0
    duplicates: int = 0
    rejected: int = 0


class Importer:
    """Good rows load, and each of the others is reported with its line number."""

    def __init__(
        self, report: Callable[[str], object], progress: Progress, split: Split | None = None
    ) -> None:
        self.counts = Counts()
        self._report = report
        self._progress = progress
        self._split = split

    def read(self, paths: Sequence[Path]) -> None:
        """Raises a `UserError` if a file is missing, or is broken while no other gave a row."""
        for path in paths:
            if not path.exists():
                raise missing_file(path)
        broken: list[UserError] = []
        for path in paths:
            try:
                self._read(path)
            except UserError as error:
                broken.append(error)
        if broken and not self.loaded:
            raise broken[0]
        for fault in broken:
            self._reject(fault)

    @property
    def loaded(self) -> int:
        return self.counts.added + self.counts.duplicates

    def _read(self, path: Path) -> None:
        batch: dict[int, Incoming] = {}
        size = 0
        try:
            for line, record in self._good_rows(path):
                batch[line] = record
                size += len(record.text)
                if len(batch) >= BATCH_SIZE or size >= BATCH_CHARACTERS:
                    full, batch, size = batch, {}, 0
                    self._store(path, full)
        except UserError:
            self._store(path, batch)  # a file that was cut off keeps its whole rows
            raise
        self._store(path, batch)

    def _good_rows(self, path: Path) -> Iterator[tuple[int, Incoming]]:
        terms = Terms()
        for row in read_records(path, Incoming):
            if isinstance(row, Rejected):
                self._reject(row)
                continue
            line, record = row
            try:
                for finding in record.findings:
                    terms.ids(finding)
            except ValueError as error:
                self._reject(Rejected(path, line, str(error)))
            else:
                yield line, record.model_copy(update={"split": self._split or record.split})

    def _store(self, path: Path, batch: dict[int, Incoming]) -> None:
        if not batch:
            return
        intake = take_in(list(batch.values()))
        self.counts.added += intake.added
        self.counts.duplicates += len(batch) - intake.added
        lines = {id(record): line for line, record in batch.items()}
        for record, reason in intake.not_taken:
            row = Rejected(path, lines[id(record)], f"this article is here already, and {reason}")
            self._report(str(row))
        self._progress(gettext_noop("Reading articles"), self.loaded, 0)

    def _reject(self, fault: object) -> None:
        self.counts.rejected += 1
        self._report(str(fault))


def upload_folder(upload: str) -> Path:
    return settings.MERCEK_HOME / "uploads" / upload


def import_upload(progress: Progress, *, upload: str) -> dict[str, object]:
    """Import the file that an admin sent, and then remove the copy."""
    folder = upload_folder(upload)
    problems: list[str] = []

    def report(problem: str) -> None:
        if len(problems) < PROBLEMS_KEPT:
            problems.append(problem.replace(f"{folder}/", ""))

    importer = Importer(report, progress)
    try:
        importer.read(list(folder.glob("*")))
    except UserError as error:
        error.values = {key: v.replace(f"{folder}/", "") for key, v in error.values.items()}
        raise
    finally:
        shutil.rmtree(folder, ignore_errors=True)
    if not importer.loaded:
        raise UserError(
            "No article could be read. The first fault: %(fault)s",
            fault=problems[0] if problems else "the file is empty",
        )
    return {**asdict(importer.counts), "problems": problems}
