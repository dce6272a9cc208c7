"""A process's memory, from Linux's /proc. It is 0 for one that has ended."""

import re
from contextlib import suppress
from pathlib import Path


def resident_mb(pid: int) -> float:
    return _status(pid, "VmRSS")


def peak_mb(pid: int) -> float:
    return _status(pid, "VmHWM")


def _status(pid: int, name: str) -> float:
    with suppress(OSError, IndexError):
        return (
            int(re.findall(rf"{name}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1024
        )
    return 0
