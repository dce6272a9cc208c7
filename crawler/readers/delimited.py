"""The rows of a CSV or TSV file, whatever its encoding and its separator."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, count, islice
from typing import NamedTuple, Self, TextIO

from crawler.readers.columns import likeness
from crawler.readers.decoding import encoding_of
from crawler.readers.progress import tracked
from crawler.readers.rows import File, Options
from crawler.spreadsheets import unguarded
from ml.messages import UserError
from ml.records import MAX_LINE_LENGTH
from ml.text import replace_surrogates

SAMPLE_ROWS = 40

# Of equals the first wins, so that a single column keeps its commas and semicolons.
_SEPARATORS = "\t;,|"
_SAMPLE_CHARACTERS = 200_000
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[;,\t]*\s*', re.IGNORECASE)

csv.field_size_limit(MAX_LINE_LENGTH)


class Row(NamedTuple):
    number: int
    """As a spreadsheet counts, for which a cell with line breaks is in one row."""
    cells: list[str]
    error: UserError | None = None


def rows(file: File, options: Options) -> Iterator[Row]:
    encoding = encoding_of(_sample(file))
    with file.path.open(encoding=encoding, errors="surrogateescape", newline="") as text:
        lines = _lines(text)
        head = _head(lines)
        if head and (named := _SEPARATOR_LINE.fullmatch(head[0])) and named[1] not in '"\r':
            separator, head = named[1], head[1:]
        else:
            separator = max(_SEPARATORS, key=lambda mark: _fit(head, mark, options.columns))
        # Unless the header has spaces after its separators, one that begins a text is part of it.
        header = next((line for line in head if separator in line), "")
        found = _split(chain(head, lines), separator, is_spaced=f"{separator} " in header)
        yield from tracked(found, text, options.progress)


def _sample(file: File) -> bytes:
    """The file is never whole in memory, so its start and its first Turkish lines stand for it."""
    with file.path.open("rb") as content:
        sample = bytearray(content.readline(_SAMPLE_CHARACTERS))
        while len(sample) < _SAMPLE_CHARACTERS and (line := content.readline(_SAMPLE_CHARACTERS)):
            if not line.isascii():
                sample += line
    return bytes(sample)


def _lines(text: TextIO) -> Iterator[str]:
    try:
        while line := text.readline(MAX_LINE_LENGTH):
            if len(line) == MAX_LINE_LENGTH:
                raise UserError("a line has over 20 million characters, so this is no table")
            # Joined files have a byte-order mark in the middle, and old ones end in Ctrl-Z.
            yield line.lstrip("\ufeff").rstrip("\x1a")
    except UnicodeError:
        raise UserError("the table is cut off or damaged; save it again") from None


def _head(lines: Iterator[str]) -> list[str]:
    head, size = [], 0
    while size < _SAMPLE_CHARACTERS and (line := next(lines, None)) is not None:
        head.append(line)
        size += len(line) + 1
    return head


def _fit(head: list[str], separator: str, chosen: Mapping[str, str]) -> tuple[object, ...]:
    """The right separator shows a header, and then rows that are as wide as it is."""
    filled = (row for row in _split(head, separator) if row.error or any(row.cells))
    sample = list(islice(filled, SAMPLE_ROWS))
    if not sample:
        return ()
    header = max(sample, key=lambda row: (likeness(row.cells, chosen), len(row.cells)))
    below = [row for row in sample if row.number >= header.number]
    share = sum(len(row.cells) == len(header.cells) for row in below) / len(below)
    known = likeness(header.cells, chosen)
    is_split = len(header.cells) > 1 and share > 0.5 and 2 * len(below) > len(sample)
    return known, is_split and not known[1], share, len(header.cells)


class _Rewindable:
    """Lines that remember what the row being read has used."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = iter(lines)
        self.again: deque[str] = deque()
        self.used: list[str] = []

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> str:
        self.used.append(self.again.popleft() if self.again else next(self._lines))
        return self.used[-1]


def _split(lines: Iterable[str], separator: str, is_spaced: bool = True) -> Iterator[Row]:
    """A stray quotation mark costs its own row at most, and not the rest of the file."""
    source = _Rewindable(lines)
    reader = csv.reader(source, delimiter=separator, strict=True, skipinitialspace=is_spaced)
    widths: Counter[int] = Counter()
    for number in count(1):
        source.used.clear()
        swallowed = len(source.again)
        try:
            cells: list[str] | None = next(reader)
        except StopIteration:
            return
        except csv.Error:
            first, *rest = source.used
            if swallowed <= 1:  # reading any line more than twice would be quadratic
                source.again.extend(rest)
            cells = _unquoted(first, separator, _usual(widths))
        # A short row among those that the mark had swallowed is the rest of its cell.
        if cells is None or (swallowed and 0 < len(cells) < _usual(widths)):
            error = UserError("a quotation mark is not closed; mend it, or save the table again")
            yield Row(number, [], error)
        elif not all(map(_is_decoded, source.used)):
            yield Row(number, [], UserError("the text is not UTF-8; save the file as UTF-8"))
        else:
            widths[len(cells)] += len(cells)
            yield Row(number, list(map(unguarded, cells)))


def _usual(widths: Counter[int]) -> int:
    return max(widths, key=widths.__getitem__, default=0)


def _unquoted(line: str, separator: str, width: int) -> list[str] | None:
    """The cells of a line whose writer took quotation marks for ordinary letters."""
    cells = line.rstrip("\r\n").split(separator)
    is_whole = len(cells) == width and all(cell.count('"') % 2 == 0 for cell in cells)
    return cells if is_whole else None


def _is_decoded(line: str) -> bool:
    return line == replace_surrogates(line)
