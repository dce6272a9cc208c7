"""CSV, TSV and Excel, as people save them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import islice

from crawler.dates import date_in
from crawler.readers import delimited, label_studio, workbooks
from crawler.readers.cells import RowReader
from crawler.readers.columns import (
    LONGEST_HEADER,
    Columns,
    Preview,
    UnclearColumnsError,
    assign,
    likeness,
)
from crawler.readers.delimited import SAMPLE_ROWS, Row
from crawler.readers.json_objects import Item, Items
from crawler.readers.rows import Fault, File, Options, Place, Rows
from crawler.readers.validation import Remark
from crawler.spreadsheets import rejoined
from ml.messages import UserError, gettext_noop
from ml.text import normalize

MAX_COLUMNS = 500
_PREVIEW_ROWS = 5
_PREVIEW_CHARACTERS = 200


def read(file: File, options: Options) -> Rows:
    try:
        if sheets := workbooks.sheets(file):
            yield from _read_sheets(file, sheets, options)
        else:
            rows = partial(delimited.rows, file, options)
            yield from _Table(Place(file.name), rows, options).read()
    except UserError as error:
        yield Fault(Place(file.name), error)


def _read_sheets(file: File, sheets: Iterator[workbooks.Sheet], options: Options) -> Rows:
    """Beside sheets of articles, those with no text column are taken for notes or totals."""
    textless, any_text = [], False
    for name, rows in sheets:
        table = _Table(Place(file.name, sheet=name), rows, options)
        if table.may_hold_articles:
            any_text = True
            yield from table.read()
        elif table.sample:
            textless.append((table.place, table.unclear()))
    for place, error in textless:
        skipped = Remark(gettext_noop("this sheet has no column of text, and was left out"))
        yield Fault(place, skipped if any_text else error)


class _Table:
    """`rows` starts again from the top whenever it is called."""

    def __init__(self, place: Place, rows: Callable[[], Iterator[Row]], options: Options) -> None:
        self.place, self._rows, self._options = place, rows, options
        filled = (row for row in rows() if _filled(row.cells))
        self.sample = list(islice(filled, SAMPLE_ROWS))
        if any(len(_trimmed(row.cells)) > MAX_COLUMNS for row in self.sample):
            raise UserError("a table may have up to %(most)s columns", most=MAX_COLUMNS)
        header = _header(self.sample, options.columns)
        self._header = header._replace(cells=header.cells[:MAX_COLUMNS])

    @cached_property
    def columns(self) -> Columns:
        return assign(self._header.cells, self._options.columns)

    @property
    def may_hold_articles(self) -> bool:
        if "text" in self.columns.fields or likeness(self._header.cells, {})[0]:
            return True
        return sum(_has_prose(row.cells) for row in self.sample) > len(self.sample) / 3

    def read(self) -> Rows:
        if not self.sample:
            for number, _, error in self._rows():
                if error:
                    yield Fault(self.place._replace(line=number), error)
            return
        if label_studio.is_task(dict.fromkeys(self._header.cells)):
            yield from label_studio.read(self._items, self._options)
            return
        if self.columns.doubt:
            yield Fault(self.place, self.unclear())
            return
        fields = self.columns.fields
        reader = RowReader(lambda: (r.cells[fields["date"]] for r in self._body() if not r.error))
        for number, cells, error in self._body():
            place = self.place._replace(line=number)
            if error:
                yield Fault(place, error)
            else:
                yield from reader.read(place, {name: cells[at] for name, at in fields.items()})

    def unclear(self) -> UnclearColumnsError:
        assert self.columns.doubt
        shown = [
            [normalize(cell[:_PREVIEW_CHARACTERS]) for cell in row.cells[: len(self.columns.names)]]
            for row in islice((row for row in self._body() if not row.error), _PREVIEW_ROWS)
        ]
        guess = assign(self._header.cells, {})
        preview = Preview(layout=guess.layout, names=guess.names, fields=guess.fields, rows=shown)
        return UnclearColumnsError(self.columns.doubt, preview)

    def _body(self) -> Iterator[Row]:
        """The rows under the header, each at least as wide as it is."""
        header = self._header.cells
        named = len(_trimmed(header))
        for number, cells, error in self._rows():
            if number <= self._header.number or cells == header:
                continue
            if len(cells) > named:
                cells = rejoined(cells, named)
            if _filled(cells[len(header) :]):
                error = UserError(
                    "it has more cells than the header; "
                    "put a text that holds the separator in quotation marks"
                )
            if error or _filled(cells):
                yield Row(number, cells + [""] * (len(header) - len(cells)), error)

    def _items(self) -> Items:
        for number, cells, error in self._body():
            place = self.place._replace(line=number)
            fields = dict(zip(self._header.cells, cells, strict=False))
            yield Fault(place, error) if error else Item(place, fields)


def _header(sample: Sequence[Row], chosen: Mapping[str, str]) -> Row:
    """The row that names the most fields, or else the first full one, unless that is an article."""
    if not sample:
        return Row(0, [])
    short = [row for row in sample if not _has_prose(row.cells) or likeness(row.cells, chosen)[0]]
    if short:
        named = max(short, key=lambda row: likeness(row.cells, chosen))
        names_text, known = likeness(named.cells, chosen)
        if names_text or known > 1:
            return named
    width = max(len(_trimmed(row.cells)) for row in sample)
    first = next(row for row in sample if 2 * len(_trimmed(row.cells)) > width)
    if _has_prose(first.cells) or any(map(_is_value, first.cells)):
        return Row(first.number - 1, [""] * max(width, len(first.cells)))
    return first


def _is_value(cell: str) -> bool:
    """No header is a sentence, a date or an address."""
    return cell.endswith((".", "!")) or "://" in cell or date_in(cell) is not None


def _filled(cells: Sequence[str]) -> bool:
    return any(cell and not cell.isspace() for cell in cells)


def _trimmed(cells: Sequence[str]) -> Sequence[str]:
    return cells[: max((at + 1 for at, cell in enumerate(cells) if cell.strip()), default=0)]


def _has_prose(cells: Sequence[str]) -> bool:
    return any(len(cell) > LONGEST_HEADER for cell in cells)
