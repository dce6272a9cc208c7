"""One row of `analyze`, and what holds for any text whatever."""

import json
from collections import Counter
from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from ml.analysis import analyze
from ml.lexicon import starter_lexicon
from ml.ocr import CRITERIA, load_filter
from ml.ocr.hyphens import HYPHENS
from ml.records import Record
from ml.turkish.sentences import sentences
from tests.ml.ocr.pages import ARTICLE, printed, read_across

WORDS = "hain Ermeniler RUMLARIN Kürt’ü Suriyeli defolsun dedi biz onlar İ the of Dr"
MARKS = [*" \n.,!\"'’-\xad¬©🙂\u0307\x92\x85\ud800\0", "-\n", "\r\n", "\n\n", ". "]

pieces = st.sampled_from([f"{word} " for word in WORDS.split()] + MARKS) | st.text(max_size=4)
any_text = st.text(st.characters()) | st.lists(pieces, max_size=60).map("".join)


@st.composite
def spoiled_pages(draw):
    """Print in one column or two, with anything at all dropped into it."""
    left, right = draw(st.integers(25, 55)), draw(st.integers(25, 55))
    page = draw(st.sampled_from([read_across(ARTICLE, left, right), printed(ARTICLE, left)]))
    for at, piece in draw(st.lists(st.tuples(st.integers(0, len(page)), pieces), max_size=12)):
        page = page[:at] + piece + page[at:]
    return page


seeded = settings(max_examples=200, derandomize=True, deadline=None)


def row_of(text):
    return analyze(Record(id=7, text=text), starter_lexicon(), load_filter())


def test_a_row_holds_every_layer_with_offsets_into_the_given_text():
    text = "🙂 Hain Erme-\nniler defolsun. Vali, yolun açıldığını söyledi."
    row = json.loads(json.dumps(row_of(text)))

    def found(layer, key):
        return [(item[key], text[item["start"] : item["end"]]) for item in row[layer]]

    assert row["id"] == 7
    assert found("mentions", "group") == [("armenian", "Erme-\nniler")]
    assert ("pre", "Hain Erme-\nniler") in found("patterns", "family")
    assert ("imperative", "🙂 Hain Erme-\nniler defolsun.") in found("discourse", "kind")
    assert row["ratios"] == {"othering": 0, "imperative": 0.5, "reported": 0.5}
    assert row["ocr"]["status"] == "clean"
    assert row["ocr"]["repaired"] == text.replace("-\n", "")


@seeded
@given(any_text.filter(bool))
def test_any_text_gives_a_valid_row_whose_spans_lie_on_words(text):
    row = row_of(text)
    json.dumps(row, allow_nan=False, ensure_ascii=False).encode()
    for item in row["mentions"] + row["watch_words"] + row["patterns"]:
        assert 0 <= item["start"] < item["end"] <= len(text)
        assert text[item["start"]].isalpha()
        assert not text[item["end"] - 1].isspace()
    whole = sentences(Record(text=text).text)
    assert all((item["start"], item["end"]) in whole for item in row["discourse"])


@seeded
@given(any_text | spoiled_pages())
def test_sentences_hold_all_of_a_text_but_its_white_space(text):
    found = [text[start:end] for start, end in sentences(text)]
    assert all(sentence and sentence == sentence.strip() for sentence in found)
    assert "".join("".join(found).split()) == "".join(text.split())


@seeded
@given(any_text | spoiled_pages())
def test_a_verdict_names_its_reasons(text):
    quality = load_filter().assess(text)
    assert set(quality.failed) <= set(CRITERIA)
    assert (quality.status == "clean") == (not quality.failed)
    assert quality.failed or not quality.unreadable


@seeded
@given(any_text | spoiled_pages())
def test_damaged_spans_are_in_order_and_lie_on_words(text):
    spans = load_filter().damaged_spans(text)
    assert all(one.end <= other.start for one, other in pairwise(spans))
    for start, end in spans:
        assert 0 <= start < end <= len(text)
        assert text[start:end] == text[start:end].strip()
        assert not (start and text[start - 1 : start + 1].isalpha())
        assert not (end < len(text) and text[end - 1 : end + 1].isalpha())


@seeded
@given(any_text | spoiled_pages())
def test_repair_takes_out_only_hyphens_and_white_space(text):
    repaired = load_filter().assess(text).repaired or text
    before, after = Counter("".join(text.split())), Counter("".join(repaired.split()))
    assert not after - before
    assert set(before - after) <= set(HYPHENS)
