"""Mercek's archives for the benchmark, and a coder who makes the calls of the desk's page."""

import hashlib
import re
import shutil
import sqlite3
import uuid
from contextlib import closing
from pathlib import Path

from benchmarks.desk_http import PASSWORD, RefusedError, Session
from tests.processes import mercek

EVERY_ARTICLE_QUEUED = {"MERCEK_RANDOM_SHARE": "1"}
_PEOPLE = """
from annotation.models import Preferences
from monitor.accounts.models import User
for name in {names!r}:
    user = User.objects.create_user(name, password={password!r})
    user.give_role("volunteer")
    Preferences.objects.create(coder=user, daily_cap=100_000)
"""
# Half of the copies were read on an earlier day, so that votes and decisions grow too.
_EARLIER_WORK = """
CREATE TEMP TABLE read AS SELECT article_id AS id FROM annotation_queueitem
    WHERE article_id > {originals} AND article_id % 2 AND NOT blind;
INSERT INTO annotation_vote (article_id, coder_id, position, verdict, independent, note, cast_at)
    SELECT id, 1 + id / 2 % 8, 0, 'not_hateful', 0, '', datetime('now', '-2 days') FROM read;
INSERT INTO annotation_decision (article_id, verdict, origin, current, decided_at)
    SELECT id, 'not_hateful', 'coders', 1, datetime('now', '-2 days') FROM read;
UPDATE annotation_assignment SET done = 1, coder_id = 1 + item_id / 2 % 8 WHERE item_id IN read;
UPDATE annotation_queueitem SET state = 'decided' WHERE article_id IN read;
"""


def schema_version() -> str:
    """Changes with the migrations, so that no archive of another version is used again."""
    files = sorted(Path(__file__).parents[1].glob("[acm]*/**/migrations/0*.py"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:8]


def run(home: Path, *arguments: object) -> None:
    result = mercek(home, *arguments, **EVERY_ARTICLE_QUEUED)
    if result.returncode:
        raise SystemExit(result.stderr)


def prepare(news: Path, names: list[str], home: Path) -> None:
    run(home, "import_articles", news)
    run(home, "shell", "-c", _PEOPLE.format(names=names, password=PASSWORD))


def grow(small: Path, size: int, home: Path) -> None:
    """Copy the articles in SQL, with their names, predictions and places in the queue."""
    shutil.copytree(small, home)
    with closing(_connect(home)) as database:
        [(originals,)] = database.execute("SELECT max(id) FROM crawler_article")
        for shift in range(originals, size, originals):
            last, moved = min(originals, size - shift), f"+ {shift}"
            apart = dict.fromkeys(("fingerprint", "cluster"), f"|| {shift}")
            _copy(database, "crawler_article", "id", last, id=moved, **apart)
            for table in ("crawler_namedgroup", "detection_prediction", "annotation_queueitem"):
                _copy(database, table, "article_id", last, article_id=moved)
            _copy(database, "annotation_assignment", "item_id", last, item_id=moved)
        database.executescript(_EARLIER_WORK.format(originals=originals))


def stored_votes(home: Path) -> int:
    with closing(_connect(home)) as database:
        return int(database.execute("SELECT count(*) FROM annotation_vote").fetchone()[0])


def blind_articles(home: Path) -> set[int]:
    with closing(_connect(home)) as database:
        rows = database.execute("SELECT article_id FROM annotation_queueitem WHERE blind")
        return {article for (article,) in rows}


class MercekCoder:
    def __init__(self, address: str, name: str) -> None:
        self._session = Session(address)
        self._session.submit("/login/", username=name, password=PASSWORD)
        self._id = int(re.findall(rb'data-coder="(\d+)"', self._session.get("/desk/"))[0])
        self._handouts: dict[int, str] = {}
        self._sync([])

    def step(self) -> int:
        article, handout = next(iter(self._handouts.items()))
        vote = {"kind": "vote", "id": uuid.uuid4().hex, "handout": handout, "seconds": 1}
        size = len(self._handouts)
        del self._handouts[article]
        self._sync([{**vote, "form": {"verdict": "not_hateful", "findings": "[]", "note": ""}}])
        if len(self._handouts) != size:
            raise RefusedError("no article came in place of the one that was voted on")
        return article

    def _sync(self, acts: list[dict[str, object]]) -> None:
        parcel = {"coder": self._id, "acts": acts, "holding": list(self._handouts)}
        answer = self._session.post("/desk/sync/", parcel)
        if answer["refused"]:
            raise RefusedError(answer["refused"])
        for card in answer["cards"]:
            article = int(re.findall(r'data-article="(\d+)"', card)[0])
            self._handouts[article] = re.findall(r'name="handout" value="([^"]+)"', card)[0]


def _connect(home: Path) -> sqlite3.Connection:
    return sqlite3.connect(home / "mercek.sqlite3")


def _copy(database: sqlite3.Connection, table: str, key: str, last: int, **changes: str) -> None:
    """Copy the rows up to this article, with an operation applied to some columns."""
    columns = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]
    columns = [name for name in columns if name != "id" or name in changes]
    names = ", ".join(f'"{name}"' for name in columns)
    values = ", ".join(f'"{name}" {changes.get(name, "")}' for name in columns)
    insert = f"INSERT INTO {table} ({names}) SELECT {values} FROM {table} WHERE {key} <= ?"  # noqa: S608
    database.execute(insert, [last])
