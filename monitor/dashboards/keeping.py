"""Keeping the facts up to date in this process, and on disk for the next one."""

import json
import threading
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from zipfile import BadZipFile

import numpy as np
from django.conf import settings

from monitor.dashboards.changelog import Bookmark, changed_since, end_of_log
from monitor.dashboards.facts import ARTICLE_COLUMNS, LINK_COLUMNS, Facts, Vocabulary
from monitor.dashboards.reading import read_again, read_all

FILE_NAME = "facts-1.npz"
"""Raise the number when a fact changes its meaning, so that no older file is believed."""
SAVE_AFTER = 5_000
"""Entries of the log. A new process catches up with about this many at most."""
_PASSES = 3


class _Kept(NamedTuple):
    facts: Facts
    bookmark: Bookmark
    saved_at: int


class Keeper:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._kept: _Kept | None = None

    def current(self) -> Facts:
        """The facts as the database has them now. Only what has changed is read."""
        with self._lock:
            kept = _caught_up(self._kept) or _caught_up(_load()) or _fresh()
            if kept.bookmark.settled[0] - kept.saved_at >= SAVE_AFTER:
                kept = _save(kept)
            self._kept = kept
            return kept.facts


current_facts = Keeper().current


def _fresh() -> _Kept:
    bookmark = end_of_log()  # first, so that what is written meanwhile is read again
    kept = _save(_Kept(read_all(), bookmark, 0))
    return _caught_up(kept) or kept


def _caught_up(kept: _Kept | None) -> _Kept | None:
    """It goes round again for what was written as it read, but waits for no long import."""
    for _ in range(_PASSES):
        if kept is None or (news := changed_since(kept.bookmark)) is None:
            return None
        changed, bookmark = news
        if not changed:
            break
        kept = kept._replace(facts=read_again(kept.facts, changed), bookmark=bookmark)
    return kept


def _path() -> Path:
    return settings.MERCEK_HOME / FILE_NAME


def _save(kept: _Kept) -> _Kept:
    facts, (settled, beyond), _ = kept
    words = {name: vocabulary.words for name, vocabulary in facts.vocabularies.items()}
    rest = json.dumps({"settled": settled, "beyond": list(beyond), "words": words}).encode()
    arrays: dict[str, Any] = {
        **facts.articles,
        **{f"{table}.{n}": rows[n] for table, rows in facts.links.items() for n in rows},
        "rest": np.frombuffer(rest, np.uint8),
    }
    # The file only saves time, so a full disk must not take the dashboards down.
    with suppress(OSError), TemporaryDirectory(dir=settings.MERCEK_HOME) as folder:
        np.savez(draft := Path(folder, FILE_NAME), **arrays)
        draft.replace(_path())
    return kept._replace(saved_at=settled[0])


def _load() -> _Kept | None:
    try:
        with _path().open("rb") as file, np.load(file) as saved:
            rest = json.loads(saved["rest"].tobytes())
            facts = Facts(
                {name: saved[name] for name in ARTICLE_COLUMNS},
                {t: {n: saved[f"{t}.{n}"] for n in names} for t, names in LINK_COLUMNS.items()},
                {name: Vocabulary(words) for name, words in rest["words"].items()},
            )
    except (OSError, EOFError, ValueError, KeyError, BadZipFile):
        return None
    bookmark = Bookmark(tuple(rest["settled"]), frozenset(map(tuple, rest["beyond"])))
    return _Kept(facts, bookmark, bookmark.settled[0])
