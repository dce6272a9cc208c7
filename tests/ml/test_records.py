import gzip

import pytest

from ml import records
from ml.messages import UserError
from ml.records import LabelledRecord, Record, Rejected, parse_label, read_records

ROW = '{"id": 7, "text": "Iğdır’da şenlik"}'


@pytest.fixture
def read(tmp_path):
    def read(content, name="rows.jsonl", shape=Record):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_records(path, shape))

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_rows_keep_their_line_numbers_however_the_file_was_saved(read, encoding, newline):
    record = Record(id=7, text="Iğdır’da şenlik")
    assert read(newline.join([ROW, "", ROW]).encode(encoding)) == [(1, record), (3, record)]


def test_a_gzipped_file_reads_like_a_plain_one(read):
    assert read(gzip.compress(ROW.encode()), "rows.jsonl.gz") == read(ROW)


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        (b'{"text": "cut sho', "not valid JSON"),
        (b'"text"', "not a JSON object"),
        (b'{"title": "a"}', '"text" is missing'),
        (b'{"text": ["a"]}', '"text"'),
        (b'{"text": "a", "hateful": "maybe"}', "'maybe' is no label"),
        (b'{"text": "a", "passage": [0, 2]}', "does not lie within the text"),
        ('{"text": "şenlik"}'.encode("cp1254"), "not UTF-8"),
        pytest.param(b'{"a":' * 100_000, "nested too deeply", id="deep"),
        pytest.param(b'{"text": "%s"}' % (b"a" * 1_000_001), "longer than", id="long"),
    ],
)
def test_a_bad_row_is_rejected_with_its_line_and_the_rest_load(read, row, reason):
    before, rejected, after = read(b"\n".join([ROW.encode(), row, ROW.encode()]))
    assert isinstance(rejected, Rejected)
    assert "rows.jsonl, line 2: " in str(rejected)
    assert reason in rejected.reason
    assert (before[0], after[0]) == (1, 3)


def test_a_labelled_record_needs_its_label(read):
    assert read(ROW, shape=LabelledRecord)[0].reason == '"hateful" is missing or empty'


@pytest.mark.parametrize(
    ("value", "label"),
    [(True, True), (0, False), ("NEFRET", True), (" HİÇBİRİ ", False), ("SALDIRGAN", False)],
)
def test_labels_are_read_in_both_languages_and_any_case(value, label):
    assert parse_label(value) is label


@pytest.mark.parametrize("given", [7, "7", "007", 2**70])
def test_an_id_comes_back_as_it_was_given(given):
    assert Record(text="a", id=given).id == given


def test_a_lone_surrogate_is_replaced_without_moving_offsets(read):
    assert read(r'{"text": "a\ud800b"}')[0][1].text == "a\ufffdb"


def test_passages_gather_spans_and_findings():
    record = Record.model_validate(
        {"Text": "abcdef", "passage": [3, 5], "findings": [{"spans": [{"start": 0, "end": 2}]}]}
    )
    assert record.passages == [(0, 2), (3, 5)]


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        (f"[{ROW}]", "rows.json", "JSON list"),
        (gzip.compress(ROW.encode(), mtime=0)[:-12], "rows.jsonl.gz", "can't be read"),
    ],
)
def test_a_file_that_is_not_json_lines_is_refused(read, content, name, cause):
    with pytest.raises(UserError, match=cause):
        read(content, name)


def test_an_endless_line_is_refused(read, monkeypatch):
    monkeypatch.setattr(records, "MAX_LINE_LENGTH", 10)
    with pytest.raises(UserError, match="has a line of over"):
        read(ROW)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(UserError, match=r"no file .*absent\.jsonl"):
        list(read_records(tmp_path / "absent.jsonl", Record))


def test_a_row_as_pandas_writes_it_reads_like_a_clean_one(read):
    written = '{"id": 7.0, "text": "Haber", "title": NaN, "hateful": 1.0, "passage": [0.0, 2.0]}'
    assert read(written) == read('{"id": 7, "text": "Haber", "hateful": true, "passage": [0, 2]}')


def test_a_finding_may_carry_its_own_offsets(read):
    [(_, record)] = read('{"text": "Haber", "findings": [{"target": "rum", "start": 0, "end": 2}]}')
    assert record.findings == (records.Finding(group="rum", passages=[(0, 2)]),)


@pytest.mark.parametrize("word", ["hicbiri", "HİÇBİRİ", "saldirgan", "HAYIR"])
def test_a_label_may_lack_its_turkish_letters(word):
    assert parse_label(word) is False
