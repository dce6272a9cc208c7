"""Excel workbooks, as a stream.

XlsxWriter makes the workbook around the sheets. The rows are written here, because it can send
nothing before the last one, and cuts long cells.
"""

import io
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime
from itertools import chain, product
from string import ascii_uppercase
from zipfile import ZipFile

from django.utils import timezone

from crawler.spreadsheets import CONTINUED
from monitor.exports.streams import chunked, utf8, zipped

MAX_ROWS = 1_048_576
MAX_SHEET_BYTES = 1_500_000_000
"""Past 2 GB a member needs the 64-bit form of zip, which Excel may take for damage."""
MAX_CELL_LENGTH = 32_767
"""In UTF-16 units."""

_COLUMNS = ["".join(name) for n in (1, 2, 3) for name in product(ascii_uppercase, repeat=n)]
_BOLD, _DAY, _MOMENT = 1, 2, 3
_STYLES = [{"bold": True}, {"num_format": "yyyy-mm-dd"}, {"num_format": "yyyy-mm-dd hh:mm"}]
_EPOCH = datetime(1899, 12, 30)  # noqa: DTZ001
_FIRST_DAY = 61
"""1 March 1900. Excel miscounts the days before it, and has none before that year."""

_CONTROLS = bytes(set(range(32)) - set(b"\t\n"))
_NOT_IN_XML = re.compile("[\0-\x08\x0b-\x1f\ufffe\uffff]")
_LIKE_AN_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4})")


def excel_chunks(header: Sequence[object], rows: Iterable[Sequence[object]]) -> Iterator[bytes]:
    """Rows that a sheet has no room for go on in another, under the same header."""
    return zipped(_parts([str(name) for name in header], iter(rows)), huge=False)


def _parts(
    header: list[str], rows: Iterator[Sequence[object]]
) -> Iterator[tuple[str, Iterable[bytes]]]:
    sheets = 0
    first = next(rows, None)
    while first is not None or not sheets:
        sheets += 1
        own = () if first is None else chain([first], rows)
        yield f"xl/worksheets/sheet{sheets}.xml", map(_legal, chunked(_sheet(header, own)))
        first = next(rows, None)
    with ZipFile(_empty_workbook(sheets)) as frame:
        for name in frame.namelist():
            if not name.startswith("xl/worksheets/"):
                yield name, [frame.read(name)]


def _empty_workbook(sheets: int) -> io.BytesIO:
    from xlsxwriter import Workbook  # or every export of JSON Lines would wait for it to load

    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as workbook:
        made = [workbook.add_worksheet(f"Mercek {number + 1}") for number in range(sheets)]
        # A style gets its number as a cell first uses it.
        for column, style in enumerate(_STYLES):
            made[0].write_blank(0, column, None, workbook.add_format(style))
    return file


def _sheet(header: list[str], rows: Iterable[Sequence[object]]) -> Iterator[bytes]:
    yield (
        b'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
        b'<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">'
        b'<sheetViews><sheetView workbookViewId="0">'
        b'<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>'
        b"</sheetView></sheetViews>"
        b'<sheetFormatPr defaultColWidth="18" defaultRowHeight="15"/><sheetData>'
    )
    columns = _COLUMNS[: len(header)]
    yield _row(1, columns, header).replace(b' t="inlineStr"', b' s="%d" t="inlineStr"' % _BOLD)
    size = 0
    for number, values in enumerate(rows, start=2):
        yield (row := _row(number, columns, values))
        size += len(row)
        if number == MAX_ROWS or size > MAX_SHEET_BYTES:
            break
    yield b"</sheetData></worksheet>"


def _row(number: int, columns: list[str], values: Sequence[object]) -> bytes:
    line = str(number)
    cells, spare = [f'<row r="{line}">'], []
    for column, value in zip(columns, values, strict=True):
        if value is None or value == "":
            continue
        if not isinstance(value, str) and (figure := _figure(value)):
            cells.append(f'<c r="{column}{line}"{figure}</v></c>')
            continue
        text = str(value)
        if len(text) > MAX_CELL_LENGTH // 2:
            text, *rest = _pieces(text)
            spare += rest
        cells.append(_text(column + line, text))
    for index, text in enumerate(spare, start=len(columns)):
        cells.append(_text(_COLUMNS[index] + line, text))
    cells.append("</row>")
    return utf8("".join(cells))


def _figure(value: object) -> str | None:
    """The type and the value of a cell that is no text, if Excel can hold it."""
    if isinstance(value, bool):
        return f' t="b"><v>{int(value)}'
    if isinstance(value, int):
        return f"><v>{value}" if abs(value) < 10**15 else None
    if isinstance(value, float):
        return f"><v>{value}" if math.isfinite(value) else None
    if isinstance(value, datetime):
        local = timezone.make_naive(value) if timezone.is_aware(value) else value
        style, days = _MOMENT, (local - _EPOCH).total_seconds() / 86_400
    elif isinstance(value, date):
        style, days = _DAY, (value - _EPOCH.date()).days
    else:
        return None
    return f' s="{style}"><v>{days}' if days >= _FIRST_DAY else None


def _text(place: str, text: str) -> str:
    """An inline string is never read as a formula, whatever it starts with."""
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    if "_" in text:
        text = _LIKE_AN_ESCAPE.sub("_x005F_", text)
    return f'<c r="{place}" t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>'


def _pieces(text: str) -> Iterator[str]:
    while _excess(text[: MAX_CELL_LENGTH + 1]) > 0:
        end = MAX_CELL_LENGTH - len(CONTINUED)
        while (excess := _excess(text[:end] + CONTINUED)) > 0:
            end -= math.ceil(excess / 2)
        yield text[:end] + CONTINUED
        text = text[end:]
    yield text


def _excess(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2 - MAX_CELL_LENGTH


def _legal(xml: bytes) -> bytes:
    """Excel's own escapes for what XML can't hold. Ruling them out is far quicker than a search."""
    if len(xml.translate(None, _CONTROLS)) == len(xml) and b"\xef" not in xml:
        return xml
    return _NOT_IN_XML.sub(lambda found: f"_x{ord(found[0]):04X}_", xml.decode()).encode()
