"""A second process, for work that needs Django's settings but not its database."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager

import django


@contextmanager
def sideline() -> Iterator[Executor]:
    """It starts with the first task. It is spawned, as a fork would copy locks and connections."""
    executor = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _start)
    try:
        yield executor
    finally:
        executor.shutdown(cancel_futures=True)


def _start() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl-C too, and ends this
    threading.Thread(target=_end_with_parent, daemon=True).start()
    django.setup()


def _end_with_parent() -> None:
    """A cancelled job is killed, and has no time to end what it started."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
