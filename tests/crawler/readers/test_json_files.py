import gzip
import json

import pytest

from tests.sheets import lines, read, records, saved

ROWS = [{"text": "Bir [köşeli], {süslü} haber.", "id": 1}, {"text": "İki. " * 100_000}]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("lines.json", lines(*ROWS)),
        ("list.json", json.dumps(ROWS)),
        ("list.jsonl", json.dumps(ROWS, indent=2, ensure_ascii=False).encode("utf-16")),
        ("list.json.gz", gzip.compress(json.dumps(ROWS).encode())),
        ("wrapped.json", json.dumps({"articles": ROWS}, indent=1)),
        ("indented.json", "\n".join(json.dumps(row, indent=2) for row in ROWS)),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_records_may_be_lines_or_a_list(tmp_path, name, content):
    assert [r.text for r in records(saved(tmp_path / name, content))] == [r["text"] for r in ROWS]


def test_a_list_that_breaks_off_keeps_its_whole_records(tmp_path):
    found, faults = read(saved(tmp_path / "cut.json", json.dumps([ROWS[0], 5, ROWS[1]])[:-9]))
    assert [record.id for record in found] == [1]
    assert [line for line, _ in faults] == [2, 3]
    assert "breaks off" in faults[1][1]


def test_a_fault_of_the_whole_file_shows_its_name_and_not_its_path(tmp_path):
    [(line, reason)] = read(saved(tmp_path / "bozuk.jsonl.gz", "no gzip"))[1]
    assert line is None
    assert reason.startswith("bozuk.jsonl.gz can't be read")


def test_a_record_with_a_list_of_labels_is_not_taken_for_doccanos(tmp_path):
    row = {"id": 1, "text": "Bir.", "label": ["spor"], "hateful": True}
    assert [r.hateful for r in records(saved(tmp_path / "a.jsonl", lines(row)))] == [True]


@pytest.mark.parametrize("form", ["[%s]", '{"articles": [%s]}'])
def test_lists_that_follow_each_other_are_all_read(tmp_path, form):
    content = "\n".join(form % json.dumps({"text": text}) for text in ("Bir.", "İki."))
    assert [r.text for r in records(saved(tmp_path / "t.json", content))] == ["Bir.", "İki."]


def test_keys_may_be_the_words_that_head_a_table(tmp_path):
    row = {"Metin": "Bir.", "BAŞLIK": "Baş", "tarih": "03.02.2025", "nefret": "evet", "id": 7}
    (record,) = records(saved(tmp_path / "a.jsonl", lines(row)))
    assert (record.text, record.title, str(record.date)) == ("Bir.", "Baş", "2025-02-03")
    assert (record.hateful, record.id) == (True, 7)


def test_no_other_key_stands_in_for_an_empty_text_and_none_is_guessed_of_two(tmp_path):
    rows = [{"text": "", "haber": "Bir."}, {"metin": "Bir.", "içerik": "İki."}]
    found, faults = read(saved(tmp_path / "a.jsonl", lines(*rows)))
    assert (found, len(faults)) == ([], 2)
