import unicodedata

import pytest

from ml.discourse import FEATURE_NAMES, discourse_features, find_discourse
from ml.lexicon import starter_lexicon
from ml.mentions import find_mentions


def discourse(text):
    return find_discourse(text, find_mentions(text, starter_lexicon()))


def marked(text, kind):
    return [(text[d.start : d.end], *d.cues) for d in discourse(text) if d.kind == kind]


def test_we_against_you_or_they_is_othering():
    text = "Biz çalışıyoruz. Hava soğuk. Onlar ise yatıyorlar."
    assert marked(text, "othering") == [
        ("Biz çalışıyoruz.", "subjects"),
        ("Onlar ise yatıyorlar.", "subjects"),
    ]
    assert marked("Ben uyardım, sen güldün.", "othering") == [
        ("Ben uyardım, sen güldün.", "subjects")
    ]


def test_being_acted_on_by_the_other_side_is_othering():
    assert marked("Biz kapıyı açtık. Bizi arkadan vurdular.", "othering") == [
        ("Biz kapıyı açtık.", "objects"),
        ("Bizi arkadan vurdular.", "objects"),
    ]
    assert len(marked("Siz kaçtınız. Sizi affetmeyeceğiz.", "othering")) == 2


@pytest.mark.parametrize("text", ["Bizim güzel ülkemizde yaşıyorlar.", "ONLARIN NİYETİ BELLİ."])
def test_stressed_possessor_is_othering(text):
    assert marked(text, "othering") == [(text, "possessives")]


@pytest.mark.parametrize(
    "text",
    [
        "Biz çalışıyoruz. Biz kazanacağız.",
        "Çalışıyoruz. Yatıyorlar.",
        "Ben geldim. O gün yağmur yağdı.",
        "Biz geldik. " + "Yağmur yağdı. " * 3 + "Siz gittiniz.",
        "Bizim için önemi yok.",
        "Yüzünde bir ben vardı. Siz görmediniz.",
    ],
)
def test_pronoun_without_contrast_or_agreement_is_not_othering(text):
    assert marked(text, "othering") == []


@pytest.mark.parametrize(
    ("text", "verbs"),
    [
        ("Haddini bil, yerine otur.", "bil otur"),
        ("Defolun ülkemizden!", "defolun"),
        ("Hepsi evine dönsün.", "dönsün"),
        ("BUNU ASLA UNUTMAYIN", "unutmayın"),
        ("Tabakları masaya koyun.", "koyun"),
        ("Sakın bunu yapma!", "yapma"),
        ("Ona “git” dedi.", "git"),
    ],
)
def test_imperative_is_found_in_each_person(text, verbs):
    assert marked(text, "imperative") == [(text, *verbs.split())]


@pytest.mark.parametrize(
    "text",
    [
        "Ahırdaki hayvan bir koyun.",
        "Bu yaz çok sıcak.",
        "Gelin, damadı bekledi.",
        "Dursun Bey ev satın aldı.",
        "Yarın geliyorsun.",
        "Gündem yine soruşturma.",
        "Gelerek konuştu.",
    ],
)
def test_twin_of_an_imperative_is_left_alone(text):
    assert marked(text, "imperative") == []


@pytest.mark.parametrize(
    ("text", "verb", "subjective"),
    [
        ("“Yollar açıldı.” dedi.", "demek", False),
        ("Vali, yolların açıldığını dile getiriyor.", "dile getirmek", False),
        ("Yolların açıldığı BİLDİRİLDİ.", "bildirmek", False),
        ("Yolların açıldığını belirten vali gitti.", "belirtmek", False),
        ("Valiyi yalan söylemekle suçluyorlar.", "suçlamak", True),
        ("Validen şikayet ettiler.", "şikâyet etmek", True),
    ],
)
def test_reported_speech_names_its_verb_and_stance(text, verb, subjective):
    (item,) = discourse(text)
    assert item == ("reported", 0, len(text), (verb,), subjective)


@pytest.mark.parametrize("text", ["Açıklaması kısaydı.", "Dedikodu yayıldı.", "Hiç söylemedi."])
def test_noun_or_denial_is_not_reported_speech(text):
    assert marked(text, "reported") == []


def test_decomposed_and_broken_words_keep_their_sentences():
    sentence = unicodedata.normalize("NFD", "Hepsi ülkesine dön-\r\nsün.")
    assert marked(f"Yağmur 😀 yağdı. {sentence} Bitti.", "imperative") == [(sentence, "dönsün")]


def test_features_hold_the_verbs_and_three_ratios():
    text = "Bizim evimiz burası. Hemen gidin! Vali bunu açıkladı. Bakan herkesi uyardı."
    features = dict(zip(FEATURE_NAMES, discourse_features(text, discourse(text)), strict=True))
    assert {name: value for name, value in features.items() if value} == {
        "açıklamak": 1,
        "uyarmak": 1,
        "othering ratio": 0.25,
        "imperative ratio": 0.25,
        "reported ratio": 0.5,
    }
    assert discourse_features("", discourse("")) == [0] * 28
