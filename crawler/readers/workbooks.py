"""The rows of each sheet of an Excel or OpenDocument workbook."""

import datetime
from collections.abc import Iterator

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from crawler.readers.delimited import Row
from crawler.readers.rows import File
from ml.messages import UserError

_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def is_workbook(file: File) -> bool:
    """By its content, because many a vendor's ".xls" is text."""
    with file.path.open("rb") as content:
        return content.read(4) in _SIGNATURES


def sheets(file: File) -> Iterator[tuple[str, CalamineSheet]]:
    """The visible ones."""
    try:
        with file.path.open("rb") as content, CalamineWorkbook.from_filelike(content) as book:
            for sheet in book.sheets_metadata:
                if (sheet.typ, sheet.visible) == (
                    SheetTypeEnum.WorkSheet,
                    SheetVisibleEnum.Visible,
                ):
                    yield sheet.name, book.get_sheet_by_name(sheet.name)
    except PasswordError:
        raise UserError("the workbook has a password; save a copy without it") from None
    except CalamineError as error:
        raise UserError(
            "the workbook can't be read (%(cause)s); open it and save it again",
            cause=str(error)[:80],
        ) from None


def rows(sheet: CalamineSheet) -> Iterator[Row]:
    if sheet.start is not None:
        for number, cells in enumerate(sheet.iter_rows(), start=1):
            yield Row(number, list(map(_shown, cells)))


def _shown(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, datetime.datetime):
        return cell.date().isoformat()
    return str(cell)
