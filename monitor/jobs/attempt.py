"""Doing a claimed job, while telling the table that it lives and how far it is."""

import logging
import os
import signal
import threading
from contextlib import suppress

from django.conf import settings
from django.db import OperationalError
from django.utils import timezone, translation
from django.utils.module_loading import import_string
from pydantic import BaseModel

from ml.messages import UserError
from monitor.jobs import board
from monitor.jobs.kinds import KINDS
from monitor.jobs.models import Job
from monitor.jobs.pace import Pace

HEARTBEAT_SECONDS = 0.5

logger = logging.getLogger(__name__)


class Attempt:
    def __init__(self, job_id: int, attempt: int) -> None:
        self._held = board.held(job_id, attempt)
        self._progress: dict[str, object] = {}
        self._pace = Pace()
        self._curve: list[dict[str, object]] = []
        self._stopping = False
        self._finished = threading.Event()

    def run(self) -> None:
        job = self._held.first()
        if job is None:
            return  # it was cancelled while this process started
        kind = KINDS[job.kind]
        arguments = job.parameters | ({"watch": self._watch} if kind.has_curve else {})
        arguments |= {"finish": self._finish} if kind.finishes_itself else {}
        signal.signal(signal.SIGTERM, self._stop)
        heart = threading.Thread(target=self._beat, daemon=True)
        heart.start()
        try:
            with translation.override("en"):
                result = import_string(kind.function)(self._report, **arguments)
            ending = {"state": Job.State.DONE, "result": result}
        except Exception as error:
            failure = error if isinstance(error, UserError) else _unforeseen(error)
            ending = {
                "state": Job.State.FAILED,
                "failure": failure.template,
                "result": failure.values,
            }
        self._finished.set()
        heart.join()
        self._end(**ending)

    def _finish(self, result: dict[str, object]) -> None:
        """End the job together with its effect, so that a cancellation undoes both or neither."""
        self._finished.set()
        if not self._end(state=Job.State.DONE, result=result):
            raise UserError("That run had ended already.")

    def _end(self, **ending: object) -> bool:
        return bool(self._held.update(**ending, curve=self._curve, finished_at=timezone.now()))

    def _report(self, stage: str, done: int, total: int) -> None:
        """Only the heartbeat writes, so this may be called often, and from Scrapy's event loop."""
        self._progress = {
            "stage": stage,
            "steps_done": done,
            "steps": total,
            "stage_ends_at": self._pace.end_of(stage, done, total, timezone.now()),
        }

    def _watch(self, point: BaseModel) -> None:
        self._curve = [*self._curve, point.model_dump(mode="json")]

    def _stop(self, *_signal: object) -> None:
        self._stopping = True

    def _beat(self) -> None:
        while not self._finished.wait(HEARTBEAT_SECONDS):
            with suppress(OperationalError):  # a busy database is no reason to stop beating
                if self._stopping:
                    self._held.update(state=Job.State.WAITING, stage="", steps=0)
                held = self._held.update(
                    leased_until=timezone.now() + board.LEASE, curve=self._curve, **self._progress
                )
                if not held and not self._finished.is_set():
                    os._exit(0)  # the job was cancelled, or is another attempt's now


def _unforeseen(error: Exception) -> UserError:
    logger.error("A job failed", exc_info=error)
    return UserError(
        "It stopped on an unexpected error (%(cause)s). The details are in %(log)s.",
        cause=f"{type(error).__name__}: {error}"[:300],
        log=settings.MERCEK_LOG,
    )
