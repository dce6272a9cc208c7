"""Watched folders. They lie in the inbox that the server's settings name, and are only read."""

import os
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from django.conf import settings

from crawler.models import Source
from crawler.readers.packed import is_litter
from ml.messages import UserError
from ml.text import replace_surrogates

SETTLE_SECONDS = 60
"""A file that has changed since may still be on its way."""
LONGEST_HOLD_SECONDS = 600
"""While some files arrive, the others wait this long for them, as they may belong together."""

_AT_ONCE = 50
_OCR_SUFFIXES = (".xml", ".alto", ".hocr", ".mets", ".page")
_PAGE_ASSETS = ("_files", "_dosyalar")
_UNFINISHED = (".part", ".partial", ".filepart", ".tmp", ".temp", ".crdownload", ".download", "~")


class Drop(NamedTuple):
    path: Path
    name: str
    """Its path inside the watched folder."""
    stamp: str
    age: float
    """Seconds since it last changed."""


def watched_folder(name: str) -> Path:
    """The folder of that name in the inbox, which no `..` and no link may lead out of."""
    inbox: Path = settings.MERCEK_INBOX
    with suppress(OSError, RuntimeError, ValueError):
        folder = (inbox / name).resolve()
        if folder.is_relative_to(inbox) and not settings.MERCEK_HOME.is_relative_to(inbox):
            return folder
    raise UserError(
        "Name a folder inside %(inbox)s. The server's MERCEK_INBOX chooses that place, "
        "which may not hold Mercek's own data.",
        inbox=inbox,
    )


def deliveries(source: Source) -> Iterator[list[Drop]]:
    """The files that are new or changed and have settled, in sets that are read together.

    After them, a folder that can't be read raises a `UserError`.
    """
    read = dict(source.files.values_list("name", "stamp"))
    closed: list[OSError] = []
    drops = list(_drops(watched_folder(source.folder), closed.append))
    new = [drop for drop in drops if read.get(drop.name) != drop.stamp]
    is_arriving = any(drop.age < SETTLE_SECONDS for drop in new)
    settled = [drop for drop in new if not is_arriving or drop.age >= LONGEST_HOLD_SECONDS]
    # OCR files go with their scans, and a METS with its pages, which may lie in folders below it.
    issues = {drop.path.parent for drop in settled if drop.path.suffix.lower() in _OCR_SUFFIXES}
    sets: defaultdict[Path, list[Drop]] = defaultdict(list)
    for drop in settled:
        above = (folder for folder in drop.path.parents[:2] if folder in issues)
        sets[min(above, default=drop.path.parent)].append(drop)
    for folder, drops in sets.items():
        size = len(drops) if folder in issues else _AT_ONCE
        yield from (drops[start : start + size] for start in range(0, len(drops), size))
    for error in closed:
        raise UserError(
            "The folder %(name)s can't be read (%(cause)s). Check that it is there and readable.",
            name=Path(error.filename).name,
            cause=error.strerror,
        )


def _drops(folder: Path, report: Callable[[OSError], object]) -> Iterator[Drop]:
    for parent, folders, names in os.walk(folder, onerror=report):
        folders[:] = sorted(n for n in folders if not is_litter(n) and not n.endswith(_PAGE_ASSETS))
        for name in sorted(names):
            path = Path(parent, name)
            is_wanted = not is_litter(name) and not name.lower().endswith(_UNFINISHED)
            with suppress(FileNotFoundError):
                if is_wanted and path.is_file() and not path.is_symlink():
                    yield _drop(path, folder)


def _drop(path: Path, folder: Path) -> Drop:
    status = path.stat()
    return Drop(
        path,
        name=replace_surrogates(path.relative_to(folder).as_posix()),
        stamp=f"{status.st_size} {status.st_mtime_ns}",
        # A copy may be given its original's mtime, but never its ctime.
        age=time.time() - status.st_ctime,
    )
