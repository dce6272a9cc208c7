"""How a command behaves in a terminal: one-line failures, and progress on standard error."""

import argparse
import io
import os
import signal
import sys
import time
from collections.abc import Callable
from typing import NoReturn

from ml.messages import UserError


class Parser(argparse.ArgumentParser):
    """Answers a wrong command line with one line, in place of the whole usage."""

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{message[:1].upper()}{message[1:]}. See `{self.prog} --help`.\n")


class TerminalProgress:
    """A `Progress` that prints a line every few seconds, and in a terminal at each new stage."""

    def __init__(self, interval: float = 3.0) -> None:
        self._interval = interval
        self._stage = ""
        self._due: float | None = None

    def __call__(self, stage: str, done: int, total: int) -> None:
        now = time.monotonic()
        if self._due is None:
            self._due = now + self._interval
        if now >= self._due or (stage != self._stage and sys.stderr.isatty()):
            self._stage, self._due = stage, now + self._interval
            count = f": {done:,} of {total:,}" if total else f": {done:,}" if done else ""
            print(f"{stage}{count}", file=sys.stderr)


def run(main: Callable[[], int | None]) -> int:
    """Run a command and give its exit status. What a user can mend is one line, no traceback."""
    # torch's threads spin as they wait, and train five times slower if one core is busy.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        status = main() or 0
        sys.stdout.flush()
    except UserError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except OSError as error:
        # Python flushes standard output once more as it exits, and would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return 141
        print(f"The system refused: {error}", file=sys.stderr)
        return 1
    return status
