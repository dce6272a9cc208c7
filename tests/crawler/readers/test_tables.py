import tracemalloc
from datetime import date, datetime

import pytest

from crawler.readers import files, workbooks
from crawler.readers.rows import Options
from crawler.records import Incoming
from tests.sheets import delimited, marked, read, records, saved, workbook, zipped

LONG = 'Öğrenciler, okulun bahçesine fidan dikti; veliler "çok güzel" dedi.\nIğdır\'da şenlik var.'
SHORT = "Belediye bankları yeniledi."
HEADER = ["Tarih", "Gazete", "Başlık", "Sayfa", "İçerik"]
BODY = [["03.02.2025", "Örnek", "Fidan", "3", LONG], ["25.02.2025", "Şehir", "", "12", SHORT]]
CLEAN = [
    Incoming(date="2025-02-03", outlet="Örnek", title="Fidan", page="3", text=LONG),
    Incoming(date="2025-02-25", outlet="Şehir", page="12", text=SHORT),
]


@pytest.fixture
def table(tmp_path):
    return lambda *rows: saved(tmp_path / "tablo.csv", delimited(rows))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("turkish-excel.csv", delimited([HEADER, *BODY], ";").encode("cp1254")),
        ("unicode.tsv", delimited([HEADER, *BODY], "\t").encode("utf-16")),
        ("marked.csv", delimited([HEADER, *BODY]).encode("utf-8-sig")),
        ("sep.csv", "sep=~\r\n" + delimited([HEADER, *BODY], "~")),
        ("title.csv", delimited([["Şubat, 2025"], ["Tarih", "1.3.2025"], [], HEADER, *BODY], ";")),
        ("empty-rows.csv", delimited([HEADER, [], BODY[0], [" "] * 5, BODY[1], [""] * 5])),
        ("joined.csv", delimited([HEADER, BODY[0]]) + "\ufeff" + delimited([HEADER, BODY[1]])),
        ("capitals.csv", delimited([["TARIH", "GAZETE ", "BASLIK", "SAYFA_NO", "ICERIK"], *BODY])),
        ("english.csv", delimited([["Date", "Newspaper", "Headline", "Page", "Body"], *BODY])),
        ("text.xls", delimited([HEADER, *BODY], "\t")),
        ("text-cells.xlsx", workbook(Şubat=[["Rapor"], [], HEADER, *BODY])),
        ("two-sheets.xlsx", workbook(Bir=[HEADER, BODY[0]], İki=[HEADER[::-1], BODY[1][::-1]])),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_a_table_gives_the_same_articles_however_it_was_saved(tmp_path, name, content):
    assert records(saved(tmp_path / name, content)) == CLEAN


def test_excels_dates_and_numbers_read_as_they_are_shown(tmp_path):
    rows = [[datetime(2025, 2, 3, 23, 30), "Örnek", "Fidan", 3.0, LONG]]  # noqa: DTZ001
    rows.append([45713, "Şehir", None, 12, SHORT])
    assert records(saved(tmp_path / "t.xlsx", workbook(Sayfa=[HEADER, *rows]))) == CLEAN


def test_a_cell_that_is_merged_downwards_counts_for_each_row(tmp_path):
    book = workbook(
        S=[[], [None, "Gazete", "Metin"], [None, "Örnek", "Bir."], [None, None, "İki."]]
    )
    book["S"].append([None, None, "Üç."])
    book["S"].merge_cells("B3:B4")
    assert [r.outlet for r in records(saved(tmp_path / "t.xlsx", book))] == ["Örnek", "Örnek", ""]


def test_sheets_of_notes_are_named_and_hidden_ones_are_not_read(tmp_path):
    book = workbook(Özet=[["Toplam", 2]], Haberler=[HEADER, *BODY], Eski=[["Metin"], ["Gizli."]])
    book["Eski"].sheet_state = "hidden"
    found, [(_, note)] = read(saved(tmp_path / "t.xlsx", book))
    assert found == CLEAN
    assert "no column of text" in note


def test_html_that_a_vendor_calls_excel_is_read(tmp_path):
    rows = (f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in [HEADER, *BODY])
    page = f"<html><table>{''.join(rows)}</table>".replace("\n", "<br>")
    assert records(saved(tmp_path / "t.xls", page.encode("cp1254"))) == CLEAN


def test_a_workbook_that_is_broken_or_too_large_is_refused(tmp_path, monkeypatch):
    path = saved(tmp_path / "t.xlsx", workbook(S=[HEADER, *BODY]))
    [(_, reason)] = read(saved(tmp_path / "cut.xlsx", path.read_bytes()[:900]))[1]
    assert "save it again" in reason
    monkeypatch.setattr(workbooks, "MAX_WORKBOOK_BYTES", 5000)
    assert "is larger than" in read(path)[1][0][1]


def test_a_vendors_headers_are_known_and_its_genre_is_not_taken_for_the_text(table):
    header = ["Mecra", "Yayın Tarihi", "Medya Adı", "Medya Kapsam", "Medya Şehir", "Medya İçerik"]
    row = ["Gazete", "05 Ekim 2015 Pazartesi", "Örnek", "Bölgesel", "Van", "Siyasi"]
    [record] = records(table([*header, "Metin", "Kategori"], [*row, SHORT, "Spor"]))
    expected = Incoming(text=SHORT, date="2015-10-05", outlet="Örnek", scope="regional", city="Van")
    assert record == expected
    assert "no column is known to hold the text" in read(table(header, row))[1][0][1]


def test_the_print_corpus_loads_with_its_labels_and_split(table):
    header = ["", "id", "date", "pub_name", "type", "title", "content", "text", "sentences"]
    row = ["0", "7", "05 Ekim 2015 Pazartesi", "örnek", "ULUSAL", "", LONG, "kısa", "['kısa']"]
    found = records(
        table([*header, "Label", "split"], [*row, "hateful", "val"], [*row, "not_hate", "test"])
    )
    assert [(r.hateful, r.split) for r in found] == [(True, "dev"), (False, "test")]
    assert (found[0].text, found[0].id, found[0].scope) == (LONG, 7, "national")


def test_two_columns_that_could_be_the_text_are_named_and_neither_is_read(table):
    path = table(["Metin", "İçerik"], ["Özet.", LONG])
    found, [(line, reason)] = read(path)
    assert (found, line) == ([], None)
    assert "“Metin”, “İçerik”" in reason
    assert [r.text for r in records(path, text="icerik")] == [LONG]
    assert "there is no column Gövde" in read(path, text="Gövde")[1][0][1]


def test_a_table_without_a_header_loses_no_row(table):
    assert [r.text for r in records(table(*BODY), text="#5")] == [LONG, SHORT]


def test_a_column_can_be_left_out(table):
    path = table(["text", "label"], [SHORT, "spor"])
    assert "'spor' is no label" in read(path)[1][0][1]
    assert records(path, hateful="") == [Incoming(text=SHORT)]


def test_a_single_column_keeps_its_commas(tmp_path):
    path = saved(tmp_path / "t.csv", "Metin\nGeldi, gördü.\nGitti, döndü; yattı.\n")
    assert [r.text for r in records(path)] == ["Geldi, gördü.", "Gitti, döndü; yattı."]


@pytest.mark.parametrize(
    ("other", "day"), [("25/02/2025", date(2025, 2, 3)), ("02/25/2025", date(2025, 3, 2))]
)
def test_a_tables_other_dates_tell_whether_the_day_comes_first(table, other, day):
    found = records(table(["date", "text"], ["03/02/2025", "Bir."], [other, "İki."]))
    assert [record.date for record in found] == [day, date(2025, 2, 25)]


def test_a_date_that_could_be_two_is_refused_until_its_order_is_named(table):
    path = table(["Tarih", "Metin"], ["03/02/2025", "Bir."], ["2025/02/25", "İki."])
    [second], [(line, reason)] = read(path)
    assert (second.date, line) == (date(2025, 2, 25), 2)
    assert "day or the month first" in reason
    assert records(path, date_mdy="Tarih")[0].date == date(2025, 3, 2)


def test_coders_columns_become_votes_and_a_target_becomes_a_finding(table):
    header = ["Metin", "Kodlayıcı 2", "Kodlayıcı 1", "Karar", "Hedef grup", "Kategori"]
    rows = [["Bir.", "Nefret değil", "VAR", "1.0", "Rumlar; Yunanlar", "insult"]]
    first, second = records(table(header, *rows, ["İki.", "Emin değilim", "", "-", "", ""]))
    assert (first.votes, first.hateful) == ((True, False), True)
    assert [(f.group, f.category) for f in first.findings] == [
        ("Rumlar", "insult"),
        ("Yunanlar", "insult"),
    ]
    assert (second.votes, second.hateful, second.findings) == ((None, "unsure"), None, ())


def test_lists_that_pandas_wrote_are_read_and_passages_keep_their_place(table):
    [record] = records(
        table(["text", "votes", "spans"], ["  Kalleş Yunan", "[True, None]", "[(2, 8)]"])
    )
    assert (record.votes, marked(record)) == ((True, None), ["Kalleş"])


def test_the_apostrophe_that_defuses_a_formula_is_dropped_and_no_other(table):
    texts = ["'=1+1", "''-eksi", "'Tırnak' içinde"]
    found = records(table(["text"], *([text] for text in texts)))
    assert [record.text for record in found] == ["=1+1", "'-eksi", "'Tırnak' içinde"]


def test_an_unknown_scope_is_noted_once_and_costs_no_article(table):
    found, notes = read(table(["Metin", "Kapsam"], ["Bir.", "İnternet"], ["İki.", "İnternet"]))
    assert (len(found), len(notes)) == (2, 1)


def test_each_bad_row_is_named_as_a_spreadsheet_counts_and_the_rest_load(tmp_path):
    content = delimited([["Metin", "Sayfa"], [LONG, "1"]]).encode()
    content += b'Bir, iki,2\n"Kapanmaz,3\nSa\xc4\x9flam.,4\n,5\n\xc3\xbc,6\nBozuk \xff,7\n"Son",8\n'
    found, faults = read(saved(tmp_path / "t.csv", content))
    assert [record.page for record in found] == ["1", "4", "6", "8"]
    causes = {3: "more cells", 4: "quotation mark", 6: "missing", 8: "not UTF-8"}
    assert [line for line, _ in faults] == list(causes)
    assert all(causes[line] in reason for line, reason in faults)


def test_quotation_marks_that_nobody_escaped_stay_in_the_text(tmp_path):
    path = saved(tmp_path / "t.tsv", 'id\ttext\n1\t"Geldim" dedi.\n2\tGitti.\n')
    assert [record.text for record in records(path)] == ['"Geldim" dedi.', "Gitti."]


def test_a_file_that_is_cut_off_inside_a_cell_gives_no_half_article(tmp_path):
    content = delimited([["Metin", "Sayfa"], [SHORT, "1"]]) + '"İlk satır\nikinci sa'
    found, faults = read(saved(tmp_path / "t.csv", content))
    assert ([record.text for record in found], [line for line, _ in faults]) == ([SHORT], [3, 4])


def test_the_code_page_is_found_when_the_first_turkish_letter_comes_late(tmp_path):
    content = "text\n" + "Plain words.\n" * 30_000 + "Iğdır şehri.\n"
    assert records(saved(tmp_path / "t.csv", content.encode("cp1254")))[-1].text == "Iğdır şehri."


def test_a_large_file_is_never_whole_in_memory(table):
    path = table(["text"], *[[LONG * 200]] * 400)
    tracemalloc.start()
    count = sum(1 for _ in files.read(path, Options()))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert count == 400
    assert peak < path.stat().st_size


def test_a_table_in_a_zip_is_read(tmp_path):
    assert records(zipped(tmp_path / "y.zip", {"a/t.csv": delimited([HEADER, *BODY])})) == CLEAN


def test_an_opendocument_sheet_is_read(tmp_path):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(f"<table:table-row>{cell.format(c)}</table:table-row>" for c in ("Metin", SHORT))
    parts = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest:manifest/>",
        "content.xml": f'<table:table table:name="S">{rows}</table:table>',
    }
    assert records(zipped(tmp_path / "t.ods", parts)) == [Incoming(text=SHORT)]


def test_half_a_letter_costs_its_row_and_garbles_no_other(tmp_path):
    content = "Metin\nYarım kaldı".encode()[:-1] + f"\n{SHORT}\n".encode()
    found, faults = read(saved(tmp_path / "t.csv", content))
    assert ([record.text for record in found], [line for line, _ in faults]) == ([SHORT], [2])


def test_a_table_with_no_readable_row_says_so(tmp_path):
    content = b"\xef\xbb\xbf" + delimited([HEADER, *BODY]).encode("cp1254")
    _, faults = read(saved(tmp_path / "t.csv", content))
    assert {reason for _, reason in faults} == {"the text is not UTF-8; save the file as UTF-8"}


def test_a_first_row_with_a_date_is_no_header(table):
    path = table(["03.02.2025", "Kısa haber"], ["04.02.2025", SHORT])
    assert [record.text for record in records(path, text="#2")] == ["Kısa haber", SHORT]


def test_a_header_may_say_how_its_cells_are_written(table):
    path = table(
        ["Tarih (gg.aa.yyyy)", "Metin", "Nefret (Evet/Hayır)"], ["3.2.2025", SHORT, "Evet"]
    )
    assert records(path) == [Incoming(date="2025-02-03", text=SHORT, hateful=True)]


def test_a_sheets_columns_are_counted_from_a(tmp_path):
    book = workbook(S=[[None, "Bir", "İki"], [None, SHORT, "Başka."]])
    assert records(saved(tmp_path / "t.xlsx", book), text="#2") == [Incoming(text=SHORT)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_html_cells_that_span_others_shift_no_column(tmp_path, encoding):
    page = (
        "<table><tr><th>Gazete<th>Başlık<th>Metin<tr><td rowspan=2>Örnek<td>A<td>Bir."
        "<tr><td>B<td>İki.<tr><td colspan=2>Şehir<td><div>Üç.</div><div>Dört.</div></table>"
    )
    found = records(saved(tmp_path / "t.xls", page.encode(encoding)))
    assert [(r.outlet, r.title, r.text) for r in found] == [
        ("Örnek", "A", "Bir."),
        ("Örnek", "B", "İki."),
        ("Şehir", "", "Üç.\nDört."),
    ]


def test_html_with_tags_left_open_is_read_whole_or_refused(tmp_path):
    page = "<table><tr><th>Metin" + 300 * f"<tr><td><font size=2>{SHORT}"
    assert records(saved(tmp_path / "t.xls", page)) == 300 * [Incoming(text=SHORT)]
    [(_, reason)] = read(saved(tmp_path / "t.xls", page.replace("<font size=2>", 9 * "<div>")))[1]
    assert "nested too deeply" in reason


def test_excels_old_xml_is_refused_and_not_passed_over(tmp_path):
    content = "<Workbook><Worksheet><Table><Row><Cell>Metin</Cell></Row></Table></Worksheet>"
    [(_, reason)] = read(saved(tmp_path / "t.xls", content))[1]
    assert "save it again as .xlsx" in reason
