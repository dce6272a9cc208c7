"""Posting jobs, claiming them under a lease, and taking back those whose worker died."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from ml.messages import gettext_noop
from monitor.celery import app
from monitor.jobs.kinds import KINDS
from monitor.jobs.models import Job

LEASE = timedelta(minutes=2)
MAX_CRASHES = 3


@transaction.atomic
def post(kind: str, *, subject: str = "", by: int | None = None, **parameters: object) -> Job:
    """Ask for a job, unless the same one is waiting already."""
    waiting = Job.objects.filter(kind=kind, state=Job.State.WAITING)
    if same := next((job for job in waiting if job.parameters == parameters), None):
        return same
    # If the message is lost, the next sweep sends another.
    transaction.on_commit(lambda: wake(KINDS[kind].queue), robust=True)
    return Job.objects.create(kind=kind, subject=subject, requested_by_id=by, parameters=parameters)


def wake(queue: str) -> None:
    app.send_task("work", [queue], queue=queue, expires=60)


def waiting_in(queue: str) -> QuerySet[Job]:
    kinds = [name for name, kind in KINDS.items() if kind.queue == queue]
    return Job.objects.filter(kind__in=kinds, state=Job.State.WAITING)


def claim(queue: str) -> Job | None:
    """Take the oldest waiting job, so that no other worker does."""
    while job := waiting_in(queue).first():
        now = timezone.now()
        job.attempt += 1
        if Job.objects.filter(id=job.id, state=Job.State.WAITING, attempt=job.attempt - 1).update(
            state=Job.State.RUNNING, attempt=job.attempt, started_at=now, leased_until=now + LEASE
        ):
            return job
    return None


def held(job_id: int, attempt: int) -> QuerySet[Job]:
    """The job, while this attempt still holds it."""
    return Job.objects.filter(id=job_id, attempt=attempt, state=Job.State.RUNNING)


def cancel(jobs: QuerySet[Job]) -> bool:
    """Call off those that are unfinished, if any. A worker that runs one ends its process."""
    unfinished = jobs.filter(state__in=Job.UNFINISHED)
    return bool(unfinished.update(state=Job.State.CANCELLED, finished_at=timezone.now()))


@transaction.atomic
def take_back(crashed: QuerySet[Job]) -> None:
    """Let a crashed job wait for another try, but not for ever."""
    crashed.filter(crashes__gte=MAX_CRASHES - 1).update(
        state=Job.State.FAILED,
        finished_at=timezone.now(),
        failure=gettext_noop(
            "Its process died three times, most likely for lack of memory. "
            "Free some memory, or choose a smaller model, and try again."
        ),
    )
    crashed.update(state=Job.State.WAITING, crashes=F("crashes") + 1, stage="", steps=0)


def take_back_expired() -> None:
    expired = Job.objects.filter(state=Job.State.RUNNING, leased_until__lt=timezone.now())
    if expired.exists():
        take_back(expired)
