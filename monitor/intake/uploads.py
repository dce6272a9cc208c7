"""Imports that run as jobs, on copies of the files that someone sent."""

import shutil
import uuid
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import PurePath
from typing import Any

from django.core.files import File
from django.core.files.storage import FileSystemStorage
from django.db import transaction
from django.db.models import F, QuerySet

from crawler.models import Split
from ml.messages import Progress, UserError, gettext_noop
from ml.text import normalize
from monitor.intake.importing import Importer
from monitor.intake.models import Entry, Upload
from monitor.jobs.board import post

ASK_FIRST = {"text": ""}
"""A choice of columns with which no table is read before someone has seen its preview."""

_LONGEST_STEM = 50
"""Letters that fit a file system's 255 bytes whatever they are, with room for a suffix."""


def start(
    files: Iterable[File[Any]],
    by: int | None,
    *,
    split: Split | None = None,
    columns: Mapping[str, str] | None = None,
) -> Upload:
    """Keep copies of the files, and have a job import them. `by` is the id of an account."""
    upload = Upload(
        token=uuid.uuid4().hex, by_id=by, split=split or "", columns={**(columns or {})}
    )
    storage = FileSystemStorage(upload.folder)
    upload.files = [storage.save(_safe_name(file.name or ""), file) for file in files]
    with transaction.atomic():
        upload.save()
        _post(upload, by)
    return upload


def import_upload(progress: Progress, *, upload: int) -> dict[str, object]:
    """The job. It goes on where an earlier attempt was cut short."""
    stored = Upload.objects.get(id=upload)
    if stored.state == Upload.State.READING:
        if stored.entries.filter(turn=stored.turn).exists():
            post("prelabel")  # the last batch may have been stored, but not scored
        wanted = {name.partition("/")[0] for name, _ in stored.tables}
        names = [name for name in stored.files if name in wanted] or stored.files
        importer = Importer(progress=progress, upload=stored)
        try:
            importer.read([stored.folder / name for name in names])
        except UserError:
            if stored.state != Upload.State.DONE:  # else the report has its reason
                raise
    counts: dict[str, object] = {
        name: getattr(stored, name) for name in ("added", "duplicates", "quarantined", "rejected")
    }
    if stored.questions.exists():
        return counts | {"summary": gettext_noop("A table waits for you to choose its columns.")}
    discard_files(stored)
    if not stored.loaded:
        raise UserError("No article could be read. The import's report says why.")
    return counts


@transaction.atomic
def choose_columns(upload: Upload, layout: str, choice: Mapping[str, str], by: int | None) -> None:
    """Read the waiting tables that have this layout, with a header for each field."""
    upload = _at_rest(upload)
    if tables := _waiting(upload, layout):
        upload.tables = [[entry.file, entry.sheet] for entry in tables]
        upload.columns |= {f"{layout}:{field}": header for field, header in choice.items()}
        upload.turn, upload.state = upload.turn + 1, Upload.State.READING
        upload.save()
        tables.delete()
        _post(upload, by)


@transaction.atomic
def leave_out(upload: Upload, layout: str) -> None:
    """Give up the waiting tables that have this layout."""
    upload = _at_rest(upload)
    given_up = _waiting(upload, layout).update(
        outcome=Entry.Outcome.REJECTED,
        template=gettext_noop("its columns were not chosen, so it was left out"),
        preview=None,
    )
    Upload.objects.filter(id=upload.id).update(rejected=F("rejected") + given_up)
    if not upload.questions.exists():
        transaction.on_commit(lambda: discard_files(upload))


@transaction.atomic
def resume(upload: Upload, by: int | None) -> None:
    """Go on after a job that failed."""
    upload = Upload.objects.select_for_update().get(id=upload.id)
    if upload.token and upload.state == Upload.State.READING and not upload.is_busy:
        _post(upload, by)


def discard_files(upload: Upload) -> None:
    if upload.token:
        with suppress(FileNotFoundError):
            shutil.rmtree(upload.folder)


def _post(upload: Upload, by: int | None) -> None:
    subject = ", ".join(upload.files)[:200]
    upload.job = post("import", subject=subject, by=by, upload=upload.id)
    upload.save(update_fields=["job"])


def _at_rest(upload: Upload) -> Upload:
    upload = Upload.objects.select_for_update().get(id=upload.id)
    if upload.state != Upload.State.DONE:
        raise UserError("This import has moved on. Look at it again.")
    return upload


def _waiting(upload: Upload, layout: str) -> QuerySet[Entry]:
    return upload.questions.filter(preview__layout=layout)


def _safe_name(given: str) -> str:
    name = " ".join(normalize(given).replace("\\", "/").rpartition("/")[2].split()).strip(".")
    if len(name.encode()) <= 4 * _LONGEST_STEM:
        return name or "file"
    return name[:_LONGEST_STEM] + "".join(PurePath(name).suffixes[-2:])[-12:]
