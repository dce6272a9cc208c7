import json
from typing import Any, Literal

from django.conf import settings
from django.core.files.base import ContentFile
from django.http import HttpRequest
from django.urls import reverse
from ninja import File, Form, Query, Router, Status, UploadedFile
from ninja.errors import HttpError
from pydantic import BaseModel, ConfigDict, Field

from crawler.models import Split
from crawler.readers.columns import FIELDS
from monitor.api.access import BearerToken
from monitor.api.errors import MAX_BODY_MB
from monitor.api.queries import Page, Paging, only_known
from monitor.api.shapes import State
from monitor.intake import uploads
from monitor.intake.models import Entry, Upload

router = Router(auth=BearerToken("crawler.change_source"), tags=["Importing"])

SplitName = Literal["train", "dev", "test"]

_SPLIT = "Puts every article in this split."
_OUTCOMES = ", ".join(f"`{outcome}`" for outcome in Entry.Outcome.values)


class Records(BaseModel):
    model_config = ConfigDict(extra="forbid")

    records: list[dict[str, Any]] = Field(
        min_length=1,
        description=f"As in a JSON Lines file: only `text` is needed. Up to {MAX_BODY_MB} MB.",
    )
    split: SplitName | None = Field(None, description=_SPLIT)


class FileOptions(BaseModel):
    split: SplitName | None = Field(None, description=_SPLIT)
    column: list[str] = Field(
        [], description="`FIELD=HEADER`, for each column of a table that Mercek can't guess."
    )


class Job(BaseModel):
    state: State
    stage: str = Field(description="What it is doing, in words.")
    done: int
    total: int = Field(description="0 if it is not known.")
    outcome: str = Field(description="What came of it, or why it failed.")


class Import(BaseModel):
    id: int
    url: str = Field(description="Ask here until `finished` is true.")
    report: str
    files: list[str]
    finished: bool
    state: str = Field(description=f"One of `{'`, `'.join(Upload.State.values)}`.")
    job: Job | None = Field(description="`null` for an import by the command.")
    added: int = Field(description="With those in quarantine.")
    duplicates: int
    quarantined: int
    rejected: int
    waiting: int = Field(description="Tables whose columns someone must choose on the site.")


class ReportQuery(Paging):
    outcome: str = Field("", description=f"Only the lines with one of {_OUTCOMES}.")


class Line(BaseModel):
    outcome: str = Field(description=f"One of {_OUTCOMES}.")
    reason: str
    mercek_id: int | None
    file: str
    sheet: str
    page: int | None
    line: int | None = Field(description="The line, the row or the record, counted from 1.")


class Report(Page):
    items: list[Line]


@router.post("/imports/records", response={202: Import}, summary="Import records")
def import_records(request: HttpRequest, body: Records) -> Status[Import]:
    """A job reads them. Good records load, and the report names each of the others.

    Sending them again adds nothing.
    """
    lines = "\n".join(map(json.dumps, body.records))
    return _start(request, [ContentFile(lines.encode(), "records.jsonl")], body.split, {})


@router.post(
    "/imports/files",
    response={202: Import},
    summary="Import files",
    description="Of any kind that the site's import page takes: "
    f"up to {settings.DATA_UPLOAD_MAX_NUMBER_FILES} files, of 1 GB in all.",
)
def import_files(
    request: HttpRequest, files: File[list[UploadedFile]], options: Form[FileOptions]
) -> Status[Import]:
    columns = {}
    for field, equals, header in (choice.partition("=") for choice in options.column):
        if not equals or field not in FIELDS:
            raise HttpError(422, f"column: Give FIELD=HEADER, with one of {', '.join(FIELDS)}.")
        columns[field] = header
    return _start(request, files, options.split, columns)


@router.get("/imports/{int:import_id}", response=Import, summary="Follow an import")
def import_state(request: HttpRequest, import_id: int) -> Import:
    return _described(_upload(import_id))


@router.get("/imports/{int:import_id}/report", response=Report, summary="Read its report")
def import_report(
    request: HttpRequest, import_id: int, query: Query[ReportQuery]
) -> dict[str, Any]:
    """What became of each row, in the order of reading."""
    entries = _upload(import_id).entries.all()
    if outcome := only_known(request, query).outcome:
        if outcome not in Entry.Outcome.values:
            raise HttpError(422, f"outcome: Use one of {', '.join(Entry.Outcome.values)}.")
        entries = entries.filter(outcome=outcome)
    told = Line.model_fields.keys() - {"mercek_id"}
    lines = [
        Line(mercek_id=entry.article_id, **{name: getattr(entry, name) for name in told})
        for entry in entries[query.offset : query.offset + query.limit]
    ]
    return {**query.page(request, entries.count()), "items": lines}


def _start(
    request: HttpRequest, files: list[Any], split: str | None, columns: dict[str, str]
) -> Status[Import]:
    chosen = Split(split) if split else None
    upload = uploads.start(files, request.user.pk, split=chosen, columns=columns)
    return Status(202, _described(upload))


def _upload(import_id: int) -> Upload:
    if upload := Upload.objects.filter(id=import_id).select_related("job").first():
        return upload
    raise HttpError(404, f"There is no import {import_id}. Use the `url` that you were given.")


def _described(upload: Upload) -> Import:
    job = upload.job and {
        "state": upload.job.state,
        "stage": upload.job.stage,
        "done": upload.job.steps_done,
        "total": upload.job.steps,
        "outcome": upload.job.outcome,
    }
    counts = ("added", "duplicates", "quarantined", "rejected")
    return Import.model_validate(
        {
            **{name: getattr(upload, name) for name in ("id", "files", "state", *counts)},
            "url": reverse("api:import_state", args=[upload.id]),
            "report": reverse("api:import_report", args=[upload.id]),
            "finished": not (upload.job.is_unfinished if upload.job else upload.is_busy),
            "job": job,
            "waiting": upload.questions.count(),
        }
    )
