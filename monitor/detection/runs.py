"""Asking a worker to retrain: now, or whenever enough new decisions exist."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.db.models import Max, QuerySet

from ml.classifiers import MODELS
from monitor.detection.dataset import decisions, last_decision, shortage
from monitor.detection.folders import busy
from monitor.detection.models import ModelVersion, Schedule
from monitor.jobs.board import post
from monitor.jobs.models import Job


def runs() -> QuerySet[Job]:
    return Job.objects.filter(kind="train")


def options_for(model: str, chosen: Mapping[str, Any]) -> dict[str, object]:
    """Only the settings that this model uses, so that no other makes a run look new."""
    return {
        name: chosen[name] for name in MODELS[model].options if chosen.get(name) not in (None, "")
    }


@transaction.atomic
def start_run(
    model: str, options: Mapping[str, object], *, again: bool = False, by: int | None = None
) -> Job:
    """Post the job, unless it is bound to fail or would have to wait for another."""
    if runs().filter(state__in=Job.UNFINISHED).exists():
        raise busy()
    if too_few := shortage():
        raise too_few
    return post("train", subject=model, by=by, model=model, options=options, again=again)


@transaction.atomic
def schedule(every: int, model: str, options: Mapping[str, object]) -> None:
    """Retrain like this whenever there are so many new decisions. It replaces an earlier order."""
    unschedule()
    Schedule.objects.create(every=every, model=model, options=options)


def unschedule() -> None:
    Schedule.objects.all().delete()


def new_decisions(order: Schedule | None = None) -> int:
    """Since the newest version was trained, or since the schedule last started a run."""
    trained = ModelVersion.objects.aggregate(last=Max("last_decision", default=0))["last"]
    return decisions().filter(id__gt=max(trained, order.last_decision if order else 0)).count()


def post_due_run() -> None:
    """A run that fails or is cancelled uses its decisions up too, or it would start for ever."""
    order = Schedule.objects.first()
    if order is None or new_decisions(order) < order.every or shortage():
        return
    with transaction.atomic():
        if not runs().filter(state__in=Job.UNFINISHED).exists():
            start_run(order.model, order.options)
            Schedule.objects.update(last_decision=last_decision())
