"""The two Celery tasks."""

import subprocess
import sys

from celery.worker import state

from monitor.celery import app
from monitor.intake.schedule import post_due_crawls
from monitor.jobs import board
from monitor.jobs.kinds import QUEUES


def work(queue: str) -> None:
    """Run a job in a fresh process: Twisted starts once, CUDA can't fork, and memory comes back."""
    if state.should_stop is not None:
        return  # or it would claim the very job that the shutdown has just handed back
    if job := board.claim(queue):
        command = [
            sys.executable,
            "-P",
            "-m",
            "monitor.jobs.process",
            str(job.id),
            str(job.attempt),
        ]
        subprocess.run(command, stdin=subprocess.DEVNULL, check=False)
        board.take_back(board.held(job.id, job.attempt))
    if board.waiting_in(queue).exists():
        board.wake(queue)


def sweep() -> None:
    """Whatever crashed or got lost, the table says what is still to do."""
    board.take_back_expired()
    post_due_crawls()
    for queue in QUEUES:
        if board.waiting_in(queue).exists():
            board.wake(queue)


app.task(work, name="work")
app.task(sweep, name="sweep")
