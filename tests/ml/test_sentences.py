import pytest

from ml.turkish import zemberek
from ml.turkish.sentences import sentences
from ml.wordlists import data_text
from tests.ml.ocr.pages import ARTICLE, printed


def split(text):
    return [text[start:end] for start, end in sentences(text)]


def test_a_paragraph_is_split_as_zemberek_splits_it():
    extractor = zemberek.library().TurkishSentenceExtractor()
    tricky = (
        "Prof. Dr. A. Kaya 3. kez geldi... Neden? Bilmiyoruz! Saat 10.30'da www.example.org "
        "açıldı. Ev 2. katta. T.C. vatandaşı vb. kişiler geldi.Sonra gitti. 2012. Yeni yıl."
    )
    for paragraph in [tricky, *data_text("ocr/clean_text.txt").replace('"', "").splitlines()]:
        assert split(paragraph) == extractor.from_paragraph(paragraph)


def test_in_web_text_a_line_break_ends_a_sentence():
    assert split("Yeni kütüphane açıldı\nANKARA\n  Tören dün yapıldı. Halk katıldı.\r\n") == [
        "Yeni kütüphane açıldı",
        "ANKARA",
        "Tören dün yapıldı.",
        "Halk katıldı.",
    ]


@pytest.mark.parametrize("width", [28, 42, 90])
@pytest.mark.parametrize("text", [ARTICLE, ARTICLE.upper()])
def test_in_printed_text_a_sentence_runs_over_line_breaks(text, width):
    assert [" ".join(found.split()) for found in split(printed(text, width))] == split(text)


def test_a_headline_above_printed_text_is_a_sentence():
    assert split(f"İstasyon açıldı\n{printed(ARTICLE)}")[0] == "İstasyon açıldı"


def test_a_stray_blank_line_in_printed_text_ends_no_sentence():
    assert len(split(printed(ARTICLE).replace("\n", "\n\n", 1))) == len(split(ARTICLE))


def test_a_closing_quotation_mark_stays_with_its_sentence():
    assert split('"Yarın geleceğiz." Sonra sustu. “Geldik.” dedi.') == [
        '"Yarın geleceğiz."',
        "Sonra sustu.",
        "“Geldik.” dedi.",
    ]


def test_a_no_break_space_follows_a_full_stop_like_any_other():
    assert split("Tören yapıldı.\xa0Halk katıldı.") == ["Tören yapıldı.", "Halk katıldı."]
