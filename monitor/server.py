"""The web server, the workers and the scheduler, started and stopped as one."""

import errno
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from typing import NoReturn

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.urls import reverse
from filelock import FileLock, Timeout
from waitress.server import create_server

from crawler.search import matching
from ml.messages import UserError
from monitor.dashboards.keeping import current_facts
from monitor.jobs.kinds import QUEUES

LOOPBACK = "127.0.0.1"
GRACE_SECONDS = 5
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)

# The file-based broker stalls under a forking pool. Each job gets a process of its own anyway.
_WORKER = ["worker", "--pool=solo", "--without-gossip", "--without-mingle", "--without-heartbeat"]
_CELERY_COMMANDS = {queue: [*_WORKER, f"--queues={queue}"] for queue in QUEUES} | {"beat": ["beat"]}


class Server:
    """Holds the port and the data folder from the start, so that a clash is told at once."""

    def __init__(self, host: str, port: int) -> None:
        self._socket = _listen(host, port)
        shown = LOOPBACK if host == "0.0.0.0" else host  # noqa: S104
        self.address = settings.MERCEK_URL or f"http://{shown}:{self._socket.getsockname()[1]}"
        self._lock = FileLock(settings.MERCEK_HOME / "server.lock", blocking=False)
        try:
            self._lock.acquire()
        except Timeout:
            raise UserError(
                "Mercek is running already on the data in %(folder)s. Stop that one first.",
                folder=settings.MERCEK_HOME,
            ) from None
        self._children: dict[str, subprocess.Popen[bytes]] = {}

    @contextmanager
    def running(self) -> Iterator[None]:
        """Serve until the block ends, or until Ctrl-C or a signal ends it."""
        for number in _STOP_SIGNALS:
            signal.signal(number, _interrupt)
        with ExitStack() as stack:
            stack.enter_context(suppress(KeyboardInterrupt))
            stack.callback(self._stop_children)
            web = create_server(
                get_wsgi_application(),
                sockets=[self._socket],
                threads=8,
                url_scheme=self.address.partition(":")[0],
                ident="Mercek",
            )
            threading.Thread(target=web.run, daemon=True).start()
            threading.Thread(target=_warm_up, daemon=True).start()
            yield

    def start_workers(self, *only: str) -> None:
        """Start those of these queues, or else all that are not running yet and the scheduler."""
        for name in only or _CELERY_COMMANDS.keys() - self._children.keys():
            self._children[name] = _start(_CELERY_COMMANDS[name])

    def watch(self, seconds: float) -> None:
        """Wait, and then start anew any worker that has died."""
        time.sleep(seconds)
        for name, child in self._children.items():
            if child.poll() is not None:
                print(
                    f"A worker ended, and is started again. See {settings.MERCEK_LOG}.",
                    file=sys.stderr,
                )
                _signal_group(child, signal.SIGTERM)
                self.start_workers(name)

    def watch_forever(self) -> NoReturn:
        while True:
            self.watch(3)

    def _stop_children(self) -> None:
        for child in self._children.values():
            _signal_group(child, signal.SIGTERM)
        deadline = time.monotonic() + GRACE_SECONDS
        for child in self._children.values():
            with suppress(subprocess.TimeoutExpired):
                child.wait(max(0, deadline - time.monotonic()))
            _signal_group(child, signal.SIGKILL)
            child.wait()


def _warm_up() -> None:
    """Read what the pages keep in memory, so that nobody waits for it."""
    reverse("home")  # imports every view
    with closing(connection):
        current_facts()
        matching("gazete")


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port))
    except (OSError, OverflowError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise UserError(
                "Port %(port)s is in use. Stop what uses it, or choose another with --port.",
                port=port,
            ) from None
        raise UserError(
            "Mercek can't listen on %(host)s:%(port)s (%(cause)s). Choose another host or port.",
            host=host,
            port=port,
            cause=getattr(error, "strerror", None) or error,
        ) from None


def _start(command: list[str]) -> subprocess.Popen[bytes]:
    with settings.MERCEK_LOG.open("ab") as log:
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "monitor.worker", *command],
            stdin=subprocess.PIPE,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )


def _signal_group(child: subprocess.Popen[bytes], number: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(child.pid, number)


def _interrupt(*_signal: object) -> NoReturn:
    """Only the first signal counts, or a second Ctrl-C would cut the clean-up short."""
    for number in _STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt
