"""How far a text file has been read."""

import os
from collections.abc import Iterable, Iterator
from typing import TextIO, TypeVar

from ml.messages import Progress, gettext_noop

Part = TypeVar("Part")

_EVERY = 100


def tracked(parts: Iterable[Part], source: TextIO, progress: Progress) -> Iterator[Part]:
    """The place is that in the file on disk, whatever its encoding, and gzipped too."""
    descriptor = source.fileno()
    size = os.fstat(descriptor).st_size
    for number, part in enumerate(parts, start=1):
        if number % _EVERY == 0:
            done = os.lseek(descriptor, 0, os.SEEK_CUR)
            progress(gettext_noop("Reading the file (kB)"), done // 1000, size // 1000)
        yield part
