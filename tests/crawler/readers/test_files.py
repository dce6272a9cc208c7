import gzip
import os

import docx
import pytest

from benchmarks.documents import alto
from crawler.readers import limits
from crawler.readers.rows import Fault
from tests.reading import FLOWED, LINES, articles, put, refusal, rows, texts, zipped


def test_a_folder_is_read_in_the_order_of_its_numbers_without_its_litter(tmp_path):
    for name in ("10.txt", "2.txt", "alt/3.TXT"):
        put(tmp_path, name, name)
    for name in ("__MACOSX/2.txt", ".git/a.txt", ".DS_Store", "Thumbs.db", "~$a.docx"):
        put(tmp_path, name, "litter")
    for folder in ("lost+found", "$RECYCLE.BIN", "System Volume Information"):
        put(tmp_path, f"{folder}/a.txt", "litter")
    assert texts(tmp_path) == ["2.txt", "10.txt", "alt/3.TXT"]


def test_a_link_in_a_folder_is_not_followed(tmp_path):
    put(tmp_path, "in/a.txt", "İçeride")
    (tmp_path / "in/b.txt").symlink_to(put(tmp_path, "outside.txt", "Dışarıda"))
    assert texts(tmp_path / "in") == ["İçeride"]


def test_reading_goes_on_after_a_bad_file_which_is_named_as_the_user_knows_it(tmp_path):
    inner = zipped({"a.pdf": "no PDF", "b.exe": "", "c.txt": FLOWED})
    found = rows(put(tmp_path, "2024.zip", zipped({"ocak/inner.zip": inner})))
    names = [f"2024.zip/ocak/inner.zip/{name}" for name in ("a.pdf", "b.exe", "c.txt")]
    assert [row.place.file for row in found] == names
    assert [isinstance(row, Fault) for row in found] == [True, True, False]


@pytest.mark.parametrize("encoding", ["cp857", "utf-8"])
def test_turkish_names_in_a_zip_are_read_as_windows_and_macos_write_them(tmp_path, encoding):
    name = "Şubat\\Iğdır.txt".encode(encoding)
    content = zipped({"?" * len(name): FLOWED}).replace(b"?" * len(name), name)
    assert rows(put(tmp_path, "a.zip", content))[0].place.file == "a.zip/Şubat/Iğdır.txt"


def test_a_member_is_never_written_outside_and_nothing_is_left(tmp_path, monkeypatch):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(scratch))
    path = put(tmp_path, "a.zip", zipped({"../a.txt": "Bir", f"{scratch}/b.txt": "İki"}))
    assert texts(path) == ["Bir", "İki"]
    assert not any(scratch.iterdir())


def test_a_damaged_member_costs_only_itself(tmp_path):
    content = bytearray(zipped({"a.txt": FLOWED, "b.txt": "Sağlam"}))
    content[60] ^= 0xFF
    fault, found = rows(put(tmp_path, "a.zip", content))
    assert (fault.place.file, found.record.text) == ("a.zip/a.txt", "Sağlam")


def test_a_locked_zip_says_so(tmp_path):
    content = bytearray(zipped({"a.txt": FLOWED}))
    content[content.rindex(b"PK\1\2") + 8] |= 1
    assert "password" in refusal(put(tmp_path, "a.zip", content))


def test_zips_lie_only_so_deep(tmp_path):
    content = zipped({"a.zip": zipped({"a.zip": zipped({"a.txt": FLOWED})})})
    assert texts(put(tmp_path, "a.zip", content)) == [FLOWED]
    assert "inside 3 other zips" in refusal(put(tmp_path, "b.zip", zipped({"a.zip": content})))


def test_what_unpacks_past_all_proportion_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_MARKUP_BYTES", 1000)
    padding = b" " * limits.MB
    assert "unpacks to" in refusal(put(tmp_path, "a.zip", zipped({"a.txt": padding})))
    assert "unpacks to" in refusal(put(tmp_path, "a.txt.gz", gzip.compress(padding)))


def test_inner_zips_share_the_limit_on_members(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_MEMBERS", 5)
    inner = zipped({"a.txt": "Bir", "b.txt": "İki"})
    *found, fault = rows(put(tmp_path, "a.zip", zipped({"1.zip": inner, "2.zip": inner})))
    assert len(found) == 2
    assert "more than 5 files" in str(fault.error)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", FLOWED.encode("cp1254")),
        ("a.txt", FLOWED.encode("utf-16")),
        ("a.txt", f"{FLOWED}\r\n".encode("utf-8-sig")),
        ("a.txt", f"Tarih\tMetin\r\n03.02.2025\t{FLOWED}\r\n".encode("utf-16")),
        ("a.txt", f'{{"text": "{FLOWED}"}}'),
        ("records", f'{{"text": "{FLOWED}"}}'),
        ("a.jsonl.gz", gzip.compress(f'{{"text": "{FLOWED}"}}'.encode(), mtime=0)),
        ("a.xml.gz", gzip.compress(alto([LINES]).encode(), mtime=0)),
        ("a.ocr", alto([LINES])),
    ],
    ids=lambda value: value[:10] if isinstance(value, str) else "",
)
def test_each_file_finds_its_reader(tmp_path, name, content):
    assert texts(put(tmp_path, name, content)) == [FLOWED]


def test_a_word_file_gives_its_heading_and_the_text_in_its_tables(tmp_path):
    document = docx.Document()
    document.add_heading("Meclis toplandı")
    document.add_paragraph(FLOWED)
    document.add_table(1, 1).cell(0, 0).text = "Kutudaki not"
    document.save(tmp_path / "a.docx")
    (article,) = articles(tmp_path)
    assert (article.title, article.text) == ("Meclis toplandı", f"{FLOWED}\nKutudaki not")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", "", "No text"),
        ("a.txt", "uzun " * 200_001, "longer than"),
        ("a.txt", b"\x89PNG\0\0\0\r", "not text"),
        ("a.doc", "", "Save it as"),
        ("a.docx", "no zip", "not a Word"),
        ("a.zip", "no zip", "can't be unpacked"),
        ("a.zip", zipped({"Thumbs.db": ""}), "holds no files"),
    ],
    ids=range(7),
)
def test_a_file_that_gives_nothing_says_why(tmp_path, name, content, cause):
    assert cause in refusal(put(tmp_path, name, content))


def test_a_missing_file_is_a_fault(tmp_path):
    assert "There is no file a.pdf" in refusal(tmp_path / "a.pdf")


def test_a_word_file_is_read_with_its_changes_accepted(tmp_path):
    document = docx.Document()
    paragraph = document.add_paragraph("Dün")
    for wrapper, words in (("smartTag", " Van"), ("del", " Muş"), ("ins", " yolu")):
        around = docx.oxml.OxmlElement(f"w:{wrapper}")
        around.append(paragraph.add_run(words)._r)
        paragraph._p.append(around)
    document.save(tmp_path / "a.docx")
    assert texts(tmp_path / "a.docx") == ["Dün Van yolu"]


@pytest.mark.parametrize(("name", "content"), [("a.csv", "Metin;Tarih\n"), ("a.json", "[]")])
def test_a_file_with_no_row_is_named_in_the_report(tmp_path, name, content):
    assert "holds no article" in refusal(put(tmp_path, name, content))


def test_a_folder_that_may_not_be_opened_is_named(tmp_path, monkeypatch):
    put(tmp_path, "kapalı/a.txt", "Bir.")
    scandir = os.scandir

    def guarded(path):
        if path.endswith("kapalı"):
            raise PermissionError(13, "Permission denied", path)
        return scandir(path)

    with monkeypatch.context() as patch:  # the owner of the files may open any
        patch.setattr(os, "scandir", guarded)
        assert "kapalı can't be opened" in refusal(tmp_path)
