"""What every reader takes and gives."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypeAlias

from crawler.records import Incoming
from ml.messages import Progress, UserError, no_progress


class File(NamedTuple):
    path: Path
    name: str
    """As the user knows it, such as "2024.zip/ocak.csv". Messages never show the path."""


class Place(NamedTuple):
    """Where in the user's files something is."""

    file: str
    line: int | None = None
    """A line of a text file, a row of a table, or a task of an export, counted from 1."""
    page: int | None = None
    sheet: str = ""


class Found(NamedTuple):
    place: Place
    record: Incoming


class Fault(NamedTuple):
    """A row, a page or a whole file that could not be read. Reading goes on after it."""

    place: Place
    error: UserError


Rows: TypeAlias = Iterator[Found | Fault]


@dataclass(frozen=True)
class Options:
    columns: Mapping[str, str] = field(default_factory=dict)
    """For tables: the header of the column that holds each field, where the user has chosen."""
    progress: Progress = no_progress
