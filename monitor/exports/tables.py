"""A header and rows as a file for a spreadsheet. No cell ever becomes a formula.

A cell may be a number, a boolean, a date, a time or None. Anything else is shown as its `str`.
"""

import codecs
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from itertools import chain

from django.http import StreamingHttpResponse
from django.utils import timezone

from crawler.spreadsheets import guarded
from monitor.exports.excel import excel_chunks
from monitor.exports.streams import attachment, chunked, utf8

Header = Sequence[object]
Rows = Iterable[Sequence[object]]


def csv_chunks(header: Header, rows: Rows) -> Iterator[bytes]:
    """UTF-8 with its mark, semicolons and decimal commas, as Excel expects them in Turkey."""
    lines = (utf8(";".join(map(_field, row)) + "\r\n") for row in chain([header], rows))
    return chunked(chain([codecs.BOM_UTF8], lines))


WRITERS: dict[str, Callable[[Header, Rows], Iterator[bytes]]] = {
    "xlsx": excel_chunks,
    "csv": csv_chunks,
}


def download(name: str, header: Header, rows: Rows, suffix: str = "csv") -> StreamingHttpResponse:
    """`suffix` is one of `WRITERS`. The name may be any text, and the rows a generator."""
    return attachment(name, suffix, WRITERS[suffix](header, rows))


def _field(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int | float):
        return str(value).replace(".", ",")
    if isinstance(value, datetime):
        local = timezone.make_naive(value) if timezone.is_aware(value) else value
        return local.isoformat(" ", "seconds")
    # The csv module would go through a long text letter by letter, twice.
    text = guarded(str(value)).replace('"', '""').replace("\0", "\ufffd")
    return f'"{text}"'
