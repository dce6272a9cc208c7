import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ml.text import fold, normalize, replace_surrogates


@pytest.mark.parametrize(
    ("text", "folded"),
    [("IRKÇI", "ırkçı"), ("İSTANBUL", "istanbul"), ("KÂFİR", "kafir"), ("Kürt’ü", "kürt'ü")],
)
def test_fold_follows_turkish_rules(text, folded):
    assert fold(text) == folded


def test_fold_keeps_a_wolf_apart_from_a_kurd():
    assert fold("KURT") != fold("KÜRT")


def test_fold_moves_no_offset_after_any_character():
    everything = "".join(map(chr, range(sys.maxunicode + 1)))
    assert len(fold(everything)) == len(everything)


def test_normalize_composes_letters_and_settles_line_ends():
    assert normalize("Ku\u0308rt\r\nI\u0307l\rso\0n\ud83d") == "Kürt\nİl\nson\ufffd"


def test_a_lone_surrogate_is_replaced_in_place():
    assert replace_surrogates("a\udc80🙂") == "a\ufffd🙂"


@settings(derandomize=True)
@given(st.text(st.characters() | st.sampled_from("\r\n\0u\u0308\ud800")))
def test_normal_text_can_be_stored_and_stays_as_it_is(text):
    normal = normalize(text)
    assert b"\0" not in normal.encode()
    assert normalize(normal) == normal


def test_an_absurd_run_of_marks_is_normalised_whole():
    marks = "\u0301\u0316" * 50_000
    assert sorted(normalize(f"q{marks} s\u0327")) == sorted(f"q{marks} ş")
