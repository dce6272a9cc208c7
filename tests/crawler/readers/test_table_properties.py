"""Seeded properties of the readers of tables, of JSON and of other tools' exports."""

import json
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crawler.readers import files
from crawler.readers.rows import Fault, Found, Options
from monitor.exports.tables import csv_chunks
from tests.sheets import (
    annotation,
    choice,
    delimited,
    lines,
    marked,
    records,
    region,
    saved,
    task,
    workbook,
)

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)

# Windows-1254 is known by its words, so the marks stand among some.
texts = st.text("aıİğşü ,;|\t\n\"'=-", min_size=1, max_size=60).map(
    lambda text: f"Öğrenciler okulun bahçesine sabah erkenden{text}fidan dikti."
)
days = st.dates(date(1928, 1, 1), date(2025, 12, 31))
values = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 30) | st.sampled_from(["", "Nefret", "😀\ud83d x"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["start", "end", "text", "labels", "choices"]), inner)
    ),
    max_leaves=8,
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("tables")


def is_answered(path):
    """Every row is a record or a fault whose message can be shown."""
    rows = files.read(path, Options())
    return all(
        isinstance(row, Found) or (isinstance(row, Fault) and str(row.error)) for row in rows
    )


@seeded
@given(
    articles=st.lists(st.tuples(days, texts), min_size=1, max_size=5),
    separator=st.sampled_from(",;\t|"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1254"]),
    spelling=st.sampled_from(["%Y-%m-%d", "%d.%m.%Y", "%Y/%m/%d", "%d.%m.%Y %H:%M"]),
    above=st.sampled_from([[], [[]], [["Basın taraması, Şubat"], []]]),
    flipped=st.booleans(),
)
def test_any_table_gives_back_the_articles_that_were_saved(
    folder, articles, separator, encoding, spelling, above, flipped
):
    rows = [["Tarih", "İÇERİK"], *([day.strftime(spelling), text] for day, text in articles)]
    content = delimited([*above, *(row[::-1] if flipped else row for row in rows)], separator)
    found = records(saved(folder / "t.csv", content.encode(encoding)))
    assert [(record.date, record.text) for record in found] == articles


@seeded
@given(st.lists(st.text("'=+-@ a\";\n", max_size=8).map(lambda t: f"{t}x".lstrip()), min_size=1))
def test_our_own_csv_is_read_back_letter_for_letter(folder, written):
    content = b"".join(csv_chunks(["id", "text"], enumerate(written)))
    assert [record.text for record in records(saved(folder / "t.csv", content))] == written


@seeded
@given(
    st.lists(st.text(max_size=30).map(lambda text: f"x{text}"), min_size=1),
    st.sampled_from([None, 1]),
)
def test_a_json_list_gives_what_its_lines_would(folder, written, indent):
    rows = [{"text": text} for text in written]
    listed = saved(folder / "t.json", json.dumps(rows, indent=indent, ensure_ascii=False))
    assert records(listed) == records(saved(folder / "t.jsonl", lines(*rows)))


@seeded
@given(*[st.text("a😀İ\r\n🇹 ", max_size=12)] * 2, st.text("b😀ş", min_size=1, max_size=5))
def test_both_tools_passages_land_on_their_words(folder, before, after, words):
    words = f"<{words}"
    text = before + words + after
    start, end = (len(part.encode("utf-16-le")) // 2 for part in (before, before + words))
    doccano = lines({"id": 1, "text": text, "label": [[start, end, "x"]]})
    studio = [task(text, annotation(1, region(text, words)))]
    assert marked(*records(saved(folder / "all.jsonl", doccano))) == [words]
    assert marked(*records(saved(folder / "t.json", studio))) == [words]


@seeded
@given(values, values, values)
def test_no_odd_value_in_an_export_stops_the_reader(folder, one, two, three):
    results = [{"value": one, "id": two}, choice(three), {"value": {"start": two, "end": three}}]
    exports = [
        [task("Bir haber.", annotation(two, *results), title=three, date=one), {"data": one}],
        [{"annotation_id": 1, "annotator": one, "id": two, "text": "Bir.", "label": three}],
        [{"id": one, "text": "Bir.", "label": [two], "votes": three, "hateful": one}],
        [{"text": "Bir.", "findings": one, "spans": two, "date": three}],
    ]
    assert all(is_answered(saved(folder / "t.json", export)) for export in exports)


@seeded
@given(st.data(), st.sampled_from(["t.csv", "t.json", "t.xlsx"]))
def test_no_damage_to_a_file_stops_the_reader(folder, data, name):
    rows = [["Tarih", "Metin", "votes"], ["03/02/2025", 'İlk "satır"\nikinci', "[1, 0]"]] * 2
    whole = {
        "t.csv": lambda: delimited(rows),
        "t.json": lambda: [task("Bir.", annotation(1, choice("Hate"), region("Bir.", "Bir")))],
        "t.xlsx": lambda: workbook(S=rows),
    }
    content = saved(folder / name, whole[name]()).read_bytes()
    at = int(data.draw(st.floats(0, 1)) * len(content))
    damaged = content[:at] + data.draw(st.binary(max_size=4)) + content[at + 2 :]
    assert is_answered(saved(folder / name, damaged))
