import csv
import io
from datetime import UTC, date, datetime
from itertools import count

import openpyxl
import pytest
from django.utils.translation import gettext_lazy
from hypothesis import given, settings
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from crawler.spreadsheets import CONTINUED, rejoined, unguarded
from monitor.exports import excel
from monitor.exports.excel import excel_chunks
from monitor.exports.tables import WRITERS, csv_chunks, download

FORMULAS = ["=1+1", "+1", "-2+3", "@SUM(A1)", "\t=1", "\r=1", "  =1", "＝1", "{=1}", "<r>=1</r>"]


def read_csv(header, rows):
    text = b"".join(csv_chunks(header, rows)).decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=";"))


def workbook(header, rows):
    return io.BytesIO(b"".join(excel_chunks(header, rows)))


def read_excel(header, rows):
    book = CalamineWorkbook.from_filelike(workbook(header, rows))
    return book.get_sheet_by_index(0, load_merged_cells=False).to_python()


def test_csv_is_written_the_way_turkish_excel_reads_it():
    noon = datetime(2025, 2, 3, 9, tzinfo=UTC)
    row = ['Iğdır; "il"\n', -0.25, -3, None, True, date(2025, 2, 3), noon]
    written = b"".join(csv_chunks([gettext_lazy("İl")], [row]))
    line = '"Iğdır; ""il""\n";-0,25;-3;;true;"2025-02-03";2025-02-03 12:00:00'
    assert written == f'\ufeff"İl"\r\n{line}\r\n'.encode()


@pytest.mark.parametrize("text", [*FORMULAS[:-2], "'=1"])
def test_a_csv_cell_that_looks_like_a_formula_gets_an_apostrophe(text):
    assert read_csv([text], [[text], ["'Alıntı'"]]) == [[f"'{text}"], [f"'{text}"], ["'Alıntı'"]]
    assert [unguarded(cell) for cell in (f"'{text}", "'Alıntı'")] == [text, "'Alıntı'"]


def test_excel_keeps_what_looks_like_a_formula_as_unchanged_text():
    sheet = openpyxl.load_workbook(workbook(FORMULAS, [FORMULAS])).active
    assert {cell.data_type for row in sheet for cell in row} == {"s"}
    assert read_excel(FORMULAS, [FORMULAS]) == [FORMULAS, FORMULAS]


def test_excel_cells_have_their_types_unless_excel_would_spoil_the_value():
    noon = datetime(2025, 2, 3, 9, tzinfo=UTC)
    row = [3, 0.25, False, None, date(2025, 2, 3), noon, date(1895, 1, 1), 10**17 + 1, float("inf")]
    header, cells = openpyxl.load_workbook(workbook("abcdefghi", [row])).active.rows
    assert header[0].font.bold
    days = [datetime.fromisoformat(day) for day in ("2025-02-03", "2025-02-03 12:00")]
    assert [c.value for c in cells] == [*row[:4], *days, "1895-01-01", str(10**17 + 1), "inf"]


@settings(max_examples=40, deadline=None)
@given(st.lists(st.sampled_from([*'ğ<&"\0\x01\r\n\t _😀', "_x0041_", "]]>"]), min_size=1))
def test_any_text_comes_back_from_excel_as_it_was(pieces):
    text = "".join(pieces)
    assert read_excel(["text"], [[text]]) == [["text"], [text]]


def test_what_is_no_character_spoils_no_file():
    assert read_csv(["a"], [["x\ud83dy\0"]])[1] == ["x\ufffdy\ufffd"]
    sheet = openpyxl.load_workbook(workbook(["a"], [["x\ud83dy\uffff"]])).active
    assert sheet["A2"].value == "x\ufffdy_xFFFF_"


@pytest.mark.parametrize("text", ["ş" * 32_768, "a" + "😀" * 40_000])
def test_a_text_too_long_for_a_cell_goes_on_after_the_last_column(text):
    _, (first, other, *rest) = read_excel(["text", "other"], [[text, "x" * 32_767]])
    assert other == "x" * 32_767
    assert all(len(cell.encode("utf-16-le")) <= 2 * 32_767 for cell in (first, *rest))
    assert rejoined([first, other, *rest], 2) == [text, other]
    assert first.endswith(CONTINUED)


@pytest.mark.parametrize(("rows", "sizes"), [(0, [0]), (2, [2]), (5, [2, 2, 1])])
def test_rows_that_a_sheet_has_no_room_for_go_on_in_the_next(monkeypatch, rows, sizes):
    monkeypatch.setattr(excel, "MAX_ROWS", 3)
    book = openpyxl.load_workbook(workbook(["n"], ([n] for n in range(rows))))
    sheets = [[cell.value for cell in sheet["A"]] for sheet in book]
    assert [(sheet[0], len(sheet) - 1) for sheet in sheets] == [("n", size) for size in sizes]
    assert [n for sheet in sheets for n in sheet[1:]] == list(range(rows))


@pytest.mark.parametrize("suffix", WRITERS)
def test_a_download_starts_before_its_rows_end_and_has_a_safe_name(suffix):
    numbers = count()
    response = download('../Kürtler "2025"\r\n', ["n"], ([n] for n in numbers), suffix)
    assert next(iter(response))
    assert next(numbers) < 100_000
    assert response["Content-Disposition"] == f'attachment; filename="kurtler-2025.{suffix}"'
