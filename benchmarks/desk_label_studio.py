"""Label Studio as it comes from PyPI, driven by the calls that its own labelling page makes."""

import json
import os
import socket
import sqlite3
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from benchmarks.desk_http import PASSWORD, Session
from tests.processes import wait_until

_NO_CALLS_HOME = {
    "COLLECT_ANALYTICS": "false",
    "LATEST_VERSION_CHECK": "false",
    "SENTRY_DSN": "",
    "FRONTEND_SENTRY_DSN": "",
    "FEATURE_FLAGS_OFFLINE": "true",
}
_PAGE = """<View>
  <Header value="$title"/><Text name="text" value="$text"/>
  <Choices name="verdict" toName="text">
    <Choice value="hateful"/><Choice value="not_hateful"/>
  </Choices>
</View>"""
_NOT_HATEFUL = {
    "from_name": "verdict",
    "to_name": "text",
    "type": "choices",
    "value": {"choices": ["not_hateful"]},
}
_PROJECT = "/api/projects/1"
_BATCH = 2000


@contextmanager
def serving(executable: Path, folder: Path) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [str(executable), "start", "--no-browser", "--data-dir", str(folder)]
    command += ["--internal-host", "127.0.0.1", "--port", str(port)]
    env = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    env |= {f"LABEL_STUDIO_{name}": value for name, value in _NO_CALLS_HOME.items()}
    folder.mkdir(exist_ok=True)
    with (
        (folder / "server.log").open("w") as log,
        subprocess.Popen(command, env=env, stdout=log, stderr=log) as process,
    ):
        try:
            wait_until(lambda: process.poll() is not None or _listens(port), seconds=900)
            if process.poll() is not None:
                raise SystemExit(f"Label Studio did not start. See {log.name}.")
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()


def prepare(executable: Path, articles: Sequence[object], names: list[str], folder: Path) -> None:
    """One project in its default settings, which ask for one annotation of each article."""
    with serving(executable, folder) as address:
        for name in names:
            session = Session(address)
            session.submit("/user/signup/", email=_email(name), password=PASSWORD)
        session.post("/api/projects/", {"title": "News", "label_config": _PAGE})
        import_articles(address, names[0], articles)


def import_articles(address: str, name: str, articles: Sequence[object]) -> None:
    session = log_in(address, name)
    for start in range(0, len(articles), _BATCH):
        session.post(f"{_PROJECT}/import", articles[start : start + _BATCH])


def version(address: str) -> str:
    return str(json.loads(Session(address).get("/api/version/"))["release"])


def stored_votes(folder: Path) -> int:
    with closing(sqlite3.connect(folder / "label_studio.sqlite3")) as database:
        return int(database.execute("SELECT count(*) FROM task_completion").fetchone()[0])


class LabelStudioCoder:
    def __init__(self, address: str, name: str) -> None:
        self._session = log_in(address, name)
        self._task: int | None = self._next()

    def step(self) -> int:
        task = self._task or self._next()
        self._session.post(f"/api/tasks/{task}/annotations/", {"result": [_NOT_HATEFUL]})
        self._task = None  # so that a failure to get the next does not submit this one again
        self._task = self._next()
        return task

    def _next(self) -> int:
        return int(json.loads(self._session.get(f"{_PROJECT}/next/"))["id"])


def log_in(address: str, name: str) -> Session:
    session = Session(address)
    session.submit("/user/login/", email=_email(name), password=PASSWORD)
    return session


def _email(name: str) -> str:
    return f"{name}@example.org"


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
