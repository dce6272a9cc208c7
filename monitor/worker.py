"""Celery, as `mercek serve` starts it: `python -m monitor.worker ARGUMENTS`."""

import os
import signal
import sys
import threading

import django


def _end_with_parent() -> None:
    """Standard input closes when the server ends, even by SIGKILL, so no worker is left behind."""
    os.read(sys.stdin.fileno(), 1)
    os.killpg(0, signal.SIGTERM)


def main() -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    django.setup()
    from monitor.celery import app

    app.start(["--quiet", *sys.argv[1:]])


if __name__ == "__main__":
    main()
