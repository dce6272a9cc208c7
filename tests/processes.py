"""The real `mercek` command, in processes of its own. Benchmarks use this too, so it is typed."""

import os
import re
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, TypeVar

MERCEK = Path(sys.executable).with_name("mercek")
T = TypeVar("T")


class Server(NamedTuple):
    process: subprocess.Popen[str]
    printed: str
    """All that it printed until it was ready."""

    @property
    def address(self) -> str:
        return str(re.findall(r"ready at (\S+)/", self.printed)[0])

    @property
    def setup_link(self) -> str:
        return str(re.findall(r"first admin at (\S+)", self.printed)[0])

    @property
    def passwords(self) -> dict[str, str]:
        return dict(re.findall(r"username: (\w+) +password: (\w+)", self.printed))


def mercek(home: Path, *arguments: object, **variables: str) -> subprocess.CompletedProcess[str]:
    command = [str(part) for part in (MERCEK, *arguments)]
    env = {**os.environ, "MERCEK_HOME": str(home), **variables}
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=600)


@contextmanager
def serving(home: Path, command: str = "serve", **variables: str) -> Iterator[Server]:
    env = {**os.environ, "MERCEK_HOME": str(home), **variables}
    arguments = [str(MERCEK), command, "--port", "0"]
    with subprocess.Popen(arguments, env=env, stdout=subprocess.PIPE, text=True) as process:
        try:
            printed = ""
            for line in process.stdout or ():
                printed += line
                if "Ctrl-C" in line:
                    break
            yield Server(process, printed)
        finally:
            process.send_signal(signal.SIGINT)
            process.wait(30)


def descendants(pid: int) -> list[int]:
    table = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid="], text=True)
    children = [int(line.split()[0]) for line in table.splitlines() if line.split()[1] == str(pid)]
    return children + [grandchild for child in children for grandchild in descendants(child)]


def is_alive(pid: int) -> bool:
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return bool(state.stdout.strip()) and not state.stdout.strip().startswith("Z")


def wait_until(condition: Callable[[], T], seconds: float = 120) -> T:
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.1)
    return result
