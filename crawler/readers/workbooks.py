"""The rows of each sheet of a workbook: Excel, OpenDocument, or the HTML that passes for Excel."""

import datetime
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import count, islice
from typing import TypeAlias
from zipfile import BadZipFile, ZipFile

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotSupported,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from crawler.readers import limits
from crawler.readers.decoding import decode, encoding_of
from crawler.readers.delimited import Row
from crawler.readers.markup import Element, parse_html
from crawler.readers.packed import Allowance
from crawler.readers.rows import File
from ml.messages import UserError

MAX_WORKBOOK_BYTES = 1024 * limits.MB
"""Unpacked. A sheet is read whole into memory, where a CSV file is read row by row."""

Sheet: TypeAlias = tuple[str, Callable[[], Iterator[Row]]]

_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_STYLING = re.compile(r"</?(?:font|span|a|b|i|u)\b[^<>]*>", re.IGNORECASE)
"""Where these are left open, the parser puts each row inside the one before."""
_SHOWN = (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)


def sheets(file: File) -> Iterator[Sheet] | None:
    """None for plain text. The content decides, because many a vendor's ".xls" is not Excel's."""
    with file.path.open("rb") as content:
        head = content.read(100)
    if head.startswith(_SIGNATURES):
        return _sheets(file)
    is_markup = head.decode(encoding_of(head), "ignore").lstrip().startswith("<")
    return _html_tables(file) if is_markup and file.name.lower().endswith(".xls") else None


def _sheets(file: File) -> Iterator[Sheet]:
    _check_size(file)
    try:
        with file.path.open("rb") as content, CalamineWorkbook.from_filelike(content) as book:
            for about in book.sheets_metadata:
                if (about.typ, about.visible) == _SHOWN:
                    yield about.name, partial(_rows, _sheet(book, about.name))
    except PasswordError:
        raise UserError("the workbook has a password; save a copy without it") from None
    except CalamineError as error:
        raise _unreadable(error) from None
    except BaseException as error:
        # Some damage makes the Rust parser panic, with a class that can't be imported.
        if type(error).__name__ != "PanicException":
            raise
        raise _unreadable(error) from None


def _check_size(file: File) -> None:
    size = file.path.stat().st_size
    with suppress(BadZipFile, ValueError, NotImplementedError), ZipFile(file.path) as archive:
        size = sum(part.file_size for part in archive.infolist())
    Allowance.of(file).spend(file, size)
    if size > MAX_WORKBOOK_BYTES:
        raise limits.too_large(file.name, MAX_WORKBOOK_BYTES)


def _unreadable(cause: object) -> UserError:
    return UserError(
        "the workbook can't be read (%(cause)s); open it and save it again as .xlsx",
        cause=str(cause)[:80],
    )


def _sheet(book: CalamineWorkbook, name: str) -> CalamineSheet:
    try:
        return book.get_sheet_by_name(name, load_merged_cells=True)
    except MergedCellsNotSupported:
        return book.get_sheet_by_name(name, load_merged_cells=False)


def _rows(sheet: CalamineSheet) -> Iterator[Row]:
    """A cell that is merged downwards, as a day's date often is, counts for each of its rows."""
    if sheet.start is None:
        return
    merged: dict[int, list[tuple[int, int]]] = defaultdict(list)
    with suppress(MergedCellsNotSupported):
        for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
            merged[top].append((left, bottom))
    margin = [""] * sheet.start[1]  # so that "#3" is column C
    hanging: list[tuple[int, int, str]] = []
    for at, values in enumerate(sheet.iter_rows()):
        cells = [*margin, *map(_shown, values)]
        hanging = [cell for cell in hanging if at <= cell[1]]
        for column, _, value in hanging:
            cells[column] = cells[column] or value
        hanging += [(c, end, cells[c]) for c, end in merged.get(at, ()) if c < len(cells)]
        yield Row(at + 1, cells)


def _shown(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, datetime.datetime):
        return cell.date().isoformat()
    return str(cell)


def _html_tables(file: File) -> Iterator[Sheet]:
    limits.check_size(file, limits.MAX_MARKUP_BYTES)
    page = parse_html(_STYLING.sub("", decode(file.path.read_bytes(), file.name)))
    tables = [table for table in page.iter("table") if table.find(".//table") is None]
    if page.find(".//table//tr") is None:
        raise _unreadable("XML")
    for line_end in page.iter("br", "p", "div", "li"):
        line_end.tail = "\n" + (line_end.tail or "")
    for number, table in enumerate(tables, start=1):
        yield str(number), partial(_html_rows, table)


def _html_rows(table: Element) -> Iterator[Row]:
    """A cell that spans rows counts for each, and one that spans columns for the first."""
    hanging: dict[int, tuple[int, str]] = {}
    for number, row in enumerate(table.iter("tr"), start=1):
        hanging = {at: cell for at, cell in hanging.items() if number < cell[0]}
        cells = {at: text for at, (_, text) in hanging.items()}
        free = (at for at in count() if at not in hanging)
        for cell in row.iter("td", "th"):
            text = "".join(map(str, cell.itertext()))
            for at in islice(free, _span(cell, "colspan")):
                cells[at], hanging[at] = text, (number + _span(cell, "rowspan"), text)
                text = ""
        yield Row(number, [cells.get(at, "") for at in range(max(cells, default=-1) + 1)])


def _span(cell: Element, name: str) -> int:
    written = re.fullmatch("[1-9][0-9]{0,2}", cell.get(name, "").strip())
    return int(written[0]) if written else 1
