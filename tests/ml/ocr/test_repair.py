import pytest
import wordfreq

from ml.ocr import load_filter
from ml.ocr.bigrams import bigrams
from tests.ml.ocr.pages import ARTICLE, printed, read_across, worn


def repaired(text):
    return load_filter().assess(text).repaired


@pytest.mark.parametrize(("left", "right"), [(42, 42), (30, 30), (54, 54), (34, 50), (52, 36)])
def test_columns_that_were_read_across_are_put_back_in_order(left, right):
    quality = load_filter().assess(read_across(ARTICLE, left, right))
    assert (quality.status, quality.failed) == ("joined", ("joined_columns",))
    assert not quality.unreadable
    sentences = ARTICLE.split(". ")
    found = [quality.repaired.find(sentence) for sentence in sentences]
    intact = [at for at in found if at >= 0]
    assert intact == sorted(intact)
    assert len(intact) >= len(sentences) - 3


def test_worn_columns_are_both_joined_and_damaged():
    quality = load_filter().assess(read_across(worn(ARTICLE, 0.03)))
    assert quality.status == "joined"
    assert quality.failed[:2] == ("joined_columns", "mean_anomalous_share")


def test_a_lead_across_the_page_stays_above_the_columns():
    lead = printed(". ".join(reversed(ARTICLE.split(". ")[:5])) + ".", 86)
    mended = repaired(f"{lead}\n{read_across(ARTICLE)}")
    assert mended.startswith(" ".join(lead.splitlines()[:-1]))
    assert ARTICLE.split(". ")[7] in mended


@pytest.mark.parametrize("width", range(45, 125, 10))
def test_one_wide_column_is_not_taken_for_two(width):
    assert repaired(printed(ARTICLE, width)) is None


def test_repaired_columns_need_no_second_repair():
    assert repaired(repaired(read_across(ARTICLE))) is None


@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("Ermeni-\nlerin evleri", "Ermenilerin evleri"),
        ("Erme- \n\n  nilerin evleri", "Ermenilerin evleri"),
        ("kütüp\xad\nhane ve bele¬\r\ndiye", "kütüphane ve belediye"),
        ("İSTAN-\nBUL HABERLERİ", "İSTANBUL HABERLERİ"),
        ("Ankara'-\nnın yolları", "Ankara'nın yolları"),
        ("değer-\nlendi-\nrildi", "değerlendirildi"),
        ("Türk-\nYunan görüş-\nmeleri", "Türk-Yunan görüşmeleri"),
        ("sarı-\nlacivertli oyun-\ncular", "sarı-lacivertli oyuncular"),
    ],
)
def test_a_word_over_two_lines_is_rejoined(broken, whole):
    assert repaired(broken) == whole


@pytest.mark.parametrize(
    "text",
    ["1914-\n1918 yılları", "Türk-\nYunan sınırı", "-FİYATLAR ARTTI-\nTÜİK açıkladı", "a -\nb"],
)
def test_ranges_compounds_and_dashes_need_no_repair(text):
    assert repaired(text) is None


def test_repair_joins_lines_and_keeps_paragraphs():
    page = f"{printed(ARTICLE)}\n\n{printed(ARTICLE)}".replace("kütüphaneye", "kütüp-\nhaneye")
    assert repaired(page) == f"{ARTICLE}\n\n{ARTICLE}"


def test_the_bigram_model_is_read_as_a_distribution():
    model = bigrams()
    words = wordfreq.top_n_list("tr", 30_000)
    after = (model.log_probability(word) + model.association("söz", word) for word in words)
    assert 0.8 < sum(10**log_probability for log_probability in after) < 1
    assert model.association("söz", "konusu") > 2 > 0 > model.association("kitap", "elma")
