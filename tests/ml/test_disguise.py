import pytest

from ml.disguise import disguise
from ml.lexicon import starter_lexicon
from ml.mentions import find_mentions
from ml.turkish.capitals import lower


def disguised(text):
    return disguise(text, find_mentions(text, starter_lexicon()), starter_lexicon())


@pytest.mark.parametrize(
    ("forms", "expected"),
    [
        ("Ermeni Kürt Rum Suriyeli Yunanlı YAHUDİ", "ingiliz"),
        ("Ermeniler Kürtler Rumlar Araplar mülteciler", "ingilizler"),
        ("Ermeni'nin Kürdün Rum’un Arabın Suriyelinin", "ingilizin"),
        ("Ermeniye Kürde Rum'a Yahudi'ye", "ingilize"),
        ("Ermeniden Kürtten Rumdan Araptan", "ingilizden"),
        ("Ermeniyi Kürdü Rumu Yahudisi", "ingilizi"),
        ("Ermenisin Kürtsün Rumsun", "ingilizsin"),
        ("Ermenilik Kürtlük Rumluk", "ingilizlik"),
    ],
)
def test_every_name_in_one_case_becomes_one_word(forms, expected):
    sentences = {disguised(f"Dün {form} geldi.") for form in forms.split()}
    assert sentences == {f"Dün {expected} geldi."}


def test_a_name_that_is_broken_across_lines_keeps_its_ending():
    assert disguised("Suri-\nyelilerin evi") == "ingilizlerin evi"


def test_only_the_names_of_possible_targets_change():
    text = "Türk kadınları Ermenistan'da Ermeni ve Rum komşularıyla buluştu."
    assert (
        disguised(text) == "Türk kadınları Ermenistan'da ingiliz ve ingiliz komşularıyla buluştu."
    )


@pytest.mark.parametrize(
    "written",
    [
        "İşçiler kadınları bir gün karşıladı",
        "İŞÇİLER KADINLARI BİR GÜN KARŞILADI",
        "IŞÇILER KADINLARI BIR GÜN KARŞILADI",
        "İşçiler kadınları bir gün karşıladı".lower(),
    ],
)
def test_capitals_by_any_rules_give_the_same_lower_case(written):
    assert lower(written) == "işçiler kadınları bir gün karşıladı"


def test_a_writer_who_dots_capitals_is_believed():
    assert lower("İLK KIZ") == "ilk kız"
