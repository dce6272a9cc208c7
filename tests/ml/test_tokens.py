import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ml.records import Record, read_records
from ml.turkish import zemberek
from ml.turkish.tokens import word_tokens

WORDS = "ev Ali'nin Kürt’ü Dr vb Prof A a O I II XIV D P ŞOK hâlâ é Ж 🙂 www http com tr 3 2012 0,5"
PIECES = [*WORDS.split(), "...", ":)", ":D", *".,;:!?-()'’‘\"“”«»…/@#%&*_™–"]


def ours(text):
    return [word for chunk in text.split() for word in word_tokens(chunk)]


def zembereks(text):
    tokens = zemberek.library().TurkishTokenizer.DEFAULT.tokenize(text)
    words = [token.content for token in tokens if "Word" in token.type_.name]
    return [word for word in words if any(map(str.isalpha, word))]


def test_words_are_taken_and_everything_else_is_left():
    text = "Dr. Işık, (sarı-lacivertli) “Ankara’da” 3. kez 12'de @ali #ev www.example.org :D II"
    assert ours(text) == ["Işık", "sarı-lacivertli", "Ankara’da", "kez"]


@settings(max_examples=3000, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*PIECES, " "]), max_size=6).map("".join))
def test_any_mix_of_words_and_marks_gives_zembereks_words(text):
    assert ours(text) == zembereks(text)


@pytest.mark.parametrize("name", ["press/columns", "hate_tweets/dev", "ocr/dev"])
def test_real_text_gives_zembereks_words(shared_data, name):
    rows = read_records(shared_data / f"{name}.jsonl.gz", Record)
    chunks = [chunk for _, record in rows for chunk in record.text.split()]
    text = " ".join(chunks[:25_000])
    assert ours(text) == zembereks(text)
