"""Writing an import's report, in the transaction that stores each batch."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from django.db.models import F
from django.utils import timezone

from annotation.imported import portable
from crawler.bulk import insert_rows
from crawler.ingest import Stored
from crawler.readers.columns import Preview, UnclearColumnsError
from crawler.readers.rows import Fault, Found, Place
from crawler.readers.validation import Remark
from crawler.stories import split_of
from ml.messages import UserError, gettext_noop
from ml.text import normalize
from monitor.intake.models import Entry, Upload
from monitor.intake.pipeline import Intake

Outcome = Entry.Outcome


class Line(NamedTuple):
    """An `Entry` as plain values, because an import has no time for model instances."""

    outcome: str
    file: str
    sheet: str
    line: int | None
    page: int | None
    article: int | None = None
    template: str = ""
    split: str = ""
    earlier_split: str = ""
    values: dict[str, str] | None = None
    preview: Preview | None = None
    labels: dict[str, Any] | None = None


def write(upload: Upload, rows: Sequence[Found | Fault], intake: Intake) -> list[Entry]:
    """One entry for each row, so that their number says where to go on after a crash.

    It returns those that have something to say.
    """
    lines = list(_lines(upload, rows, intake))
    counts = Counter(line.outcome for line in lines)
    is_wanted = Upload.objects.filter(id=upload.id, state=Upload.State.READING).update(
        added=F("added") + counts[Outcome.ADDED] + counts[Outcome.QUARANTINED],
        duplicates=F("duplicates") + counts[Outcome.DUPLICATE],
        quarantined=F("quarantined") + counts[Outcome.QUARANTINED],
        rejected=F("rejected") + counts[Outcome.REJECTED],
        touched_at=timezone.now(),
    )
    if not is_wanted:
        raise UserError("This import was undone while it ran.")
    columns: list[Any] = [
        (upload.id, upload.turn, *line[:-3], *(v and json.dumps(v) for v in line[-3:]))
        for line in lines
    ]
    insert_rows(Entry, ("upload", "turn", *Line._fields), columns)
    return [Entry(**line._asdict() | {"article": None}) for line in lines if line.template]


def _lines(upload: Upload, rows: Sequence[Found | Fault], intake: Intake) -> Iterator[Line]:
    stored = iter(intake.stored)
    not_taken = {id(record): reason for record, reason in intake.not_taken}
    for row in rows:
        if isinstance(row, Fault):
            yield _fault(row, may_wait=bool(upload.token))
        else:
            arrival = next(stored)
            yield _found(row.place, arrival, not_taken.get(id(arrival.record), ""))


def _found(place: Place, stored: Stored, remark: str) -> Line:
    article, record, is_new = stored
    new = Outcome.QUARANTINED if article.quarantined else Outcome.ADDED
    line = Line(new if is_new else Outcome.DUPLICATE, *_columns(place), article.id, remark)
    if record.has_labels:
        line = line._replace(labels=portable(stored))
    if record.split:
        # A repeat's article was read before it was moved.
        earlier = split_of(article.cluster) if is_new else article.split
        line = line._replace(split=record.split, earlier_split=earlier)
    return line


def _fault(fault: Fault, *, may_wait: bool) -> Line:
    place, error = fault
    values = {name: normalize(value) for name, value in error.values.items()}
    outcome = Outcome.REMARK if isinstance(error, Remark) else Outcome.REJECTED
    line = Line(outcome, *_columns(place), template=error.template, values=values or None)
    if may_wait and isinstance(error, UnclearColumnsError):
        waits = gettext_noop("it is read once its columns are chosen")
        return line._replace(outcome=Outcome.WAITING, template=waits, preview=error.preview)
    return line


def _columns(place: Place) -> tuple[str, str, int | None, int | None]:
    return place.file, place.sheet, place.line, place.page
