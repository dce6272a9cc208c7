"""The two Celery tasks."""

import subprocess
import sys

from celery.worker import state

from monitor.alerts.checking import post_due_check
from monitor.celery import app
from monitor.dashboards.patterns import post_due_search
from monitor.detection.folders import remove_leftovers
from monitor.detection.runs import post_due_run
from monitor.intake.schedule import post_due_crawls
from monitor.jobs import board
from monitor.jobs.kinds import KINDS, QUEUES
from monitor.jobs.models import Job

WATCH_SECONDS = 0.2


def work(queue: str) -> None:
    """Run a job in a fresh process: Twisted starts once, CUDA can't fork, and memory comes back."""
    if state.should_stop is not None:
        return  # or it would claim the very job that the shutdown has just handed back
    if job := board.claim(queue):
        _run(job)
        board.take_back(board.held(job.id, job.attempt))
        remove_leftovers()
    if board.waiting_in(queue).exists():
        board.wake(queue)


def _run(job: Job) -> None:
    """The process can't be relied on to notice a cancellation: a library may hold the GIL."""
    arguments = map(str, (job.id, job.attempt, KINDS[job.kind].niceness))
    command = [sys.executable, "-P", "-m", "monitor.jobs.process", *arguments]
    cancelled = Job.objects.filter(id=job.id, state=Job.State.CANCELLED)
    with subprocess.Popen(command, stdin=subprocess.DEVNULL) as process:
        while process.returncode is None:
            try:
                process.wait(WATCH_SECONDS)
            except subprocess.TimeoutExpired:
                if cancelled.exists():
                    process.kill()


def sweep() -> None:
    """Whatever crashed or got lost, the table says what is still to do."""
    board.take_back_expired()
    remove_leftovers()
    post_due_crawls()
    post_due_run()
    post_due_check()
    post_due_search()
    for queue in QUEUES:
        if board.waiting_in(queue).exists():
            board.wake(queue)


app.task(work, name="work")
app.task(sweep, name="sweep")
