import threading
from typing import Self

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from ninja import Router, Status
from ninja.errors import HttpError
from pydantic import BaseModel, ConfigDict, Field, model_validator

from ml.messages import UserError
from ml.records import Text
from monitor.api import scoring
from monitor.api.access import READER
from monitor.api.errors import failure
from monitor.api.shapes import Score, State
from monitor.detection.versions import active_version
from monitor.jobs.board import post
from monitor.jobs.models import Job

MAX_TEXTS = 100
MAX_CHARACTERS = 200_000
WAIT_SECONDS = 5

router = Router(auth=READER, tags=["Scoring"])

# One at a time, so that the desk keeps a core and the model is loaded once.
_turn = threading.Lock()


class TextToScore(BaseModel):
    text: Text = Field(min_length=1)
    title: Text = ""


class TextsToScore(BaseModel):
    model_config = ConfigDict(extra="forbid")

    texts: list[TextToScore] = Field(
        min_length=1,
        max_length=MAX_TEXTS,
        description=f"Up to {MAX_TEXTS}, of {MAX_CHARACTERS:,} characters in all.",
    )

    @model_validator(mode="after")
    def _within_limit(self) -> Self:
        if sum(len(text.text) + len(text.title) for text in self.texts) > MAX_CHARACTERS:
            raise ValueError(f"the texts are over {MAX_CHARACTERS:,} characters; send fewer")
        return self


class Scoring(BaseModel):
    state: State
    url: str | None = Field(None, description="Where to ask again, if a worker has the texts.")
    failure: str | None = None
    model: str | None = Field(
        None, description="`patterns`, whose scores are no probabilities, or the kind of model."
    )
    version: int | None = None
    scores: list[Score | None] = Field(
        [], description="In order. `null` for the text of an article that is still read blind."
    )


@router.post("/scores", response={200: Scoring, 202: Scoring}, summary="Score texts")
def score(request: HttpRequest, body: TextsToScore) -> Status[Scoring] | HttpResponse:
    """With the active model, or the patterns if there is none. Nothing joins the archive.

    Offsets are into the text as it was sent. `han`, and a model that was trained on a GPU, run in
    a worker: the answer is then 202, and its `url` has the scores once `state` is `done`.
    """
    texts, version = [text.model_dump() for text in body.texts], active_version()
    if scoring.needs_worker(version):
        job = post("score", by=request.user.pk, texts=texts, caller=request.user.pk)
        return Status(202, _standing(job))
    if not _turn.acquire(timeout=WAIT_SECONDS):
        return failure(429, "Other texts are being scored. Try again shortly.", Retry_After="5")
    try:
        return Status(200, Scoring(state="done", **scoring.score(texts, version)))
    except UserError as error:
        return failure(503, str(error))
    finally:
        _turn.release()


@router.get("/scores/{int:job_id}", response=Scoring, summary="Get the scores from a worker")
def scores(request: HttpRequest, job_id: int) -> Scoring:
    """Only whoever sent the texts gets their scores."""
    job = Job.objects.filter(id=job_id, kind="score", requested_by=request.user.pk).first()
    if job is None:
        raise HttpError(404, f"You have no scoring {job_id}. Use the `url` that you were given.")
    return _standing(job)


def _standing(job: Job) -> Scoring:
    return Scoring.model_validate(
        {
            **(job.result if job.state == Job.State.DONE else {}),
            "state": job.state,
            "url": reverse("api:scores", args=[job.id]),
            "failure": job.outcome if job.state == Job.State.FAILED else None,
        }
    )
