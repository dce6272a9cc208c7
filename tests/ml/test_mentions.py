import unicodedata

import pytest

from ml.lexicon import Group, Lexicon, WatchWord, starter_lexicon
from ml.mentions import find_mentions, find_watch_words


def named(text, lexicon=None):
    mentions = find_mentions(text, lexicon or starter_lexicon())
    return [(group, text[start:end]) for group, start, end in mentions]


def one_group(*spellings, exceptions=()):
    group = Group(slug="g", name_tr="G", name_en="G", spellings=spellings, exceptions=exceptions)
    return Lexicon(groups=(group,))


FORMS = {
    "yazidi": "Ezidiler Êzidiler ÊZİDİLERİN",
    "kurdish": "Kürdün Kürtler'in KÜRTLERİMİZDEN Kürt’üm Kürdüz Kürtlüğü kurtler Kürtlerinkinden",
    "rum": "RUMLARIN Rum'dur Rumlardandı Rummuş",
    "armenian": "Ermeni’yi ERMENILER Ermenimisin Ermeniydiler Ermeniʼnin Ermeni\x92ye",
    "alevi": "Aleviyiz alevilerle ALEVİLİĞE",
    "arab": "Arabın Arap'a Araplaştırma",
    "jewish": "Yahudiliğini Museviler yahudiyse",
    "christian": "Hıristiyan HRİSTİYANLAR Hiristiyanlik",
    "syrian": "Suriye'liler SURIYELILERIN Suriyelilerce",
    "iraqi": "Iraklı IRAKLILAR Irakli",
    "english": "İngiliz Ingilizler ingilizin",
    "muslim": "Muslumanlar Müslüman'ız",
    "refugee": "multecilerin sığınmacılara",
    "giaour": "gâvurun GAVURLUĞU",
    "lgbti": "LGBTİ LGBT'lilere eşcinselliği",
    "women": "kadınlarımızın kadıncağız",
}


@pytest.mark.parametrize(("group", "word"), [(g, w) for g in FORMS for w in FORMS[g].split()])
def test_inflected_form_is_found_whole(group, word):
    assert named(f"Dün {word} üzerine konuşuldu.") == [(group, word)]


@pytest.mark.parametrize(
    "word",
    [
        "kürtaj",
        "kurt",
        "kurdu",
        "kurtlar",
        "rumuz",
        "Rumen",
        "Rumeli",
        "Rusya",
        "Russell",
        "roman",
        "romanları",
        "Romanya",
        "romantik",
        "alevinde",
        "almanın",
        "almanız",
        "Yunanistan",
        "Ermenistan",
        "Arapgir",
        "araba",
        "arabaya",
        "türkü",
        "Türkiye",
        "Kürtçe",
        "Kürtçü",
        "Rusçasına",
        "Bulgari",
        "cinli",
        "Rüştü",
    ],
)
def test_look_alike_is_left_alone(word):
    assert named(f"Dün {word} üzerine konuşuldu.") == []


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Mahalledeki Romanlar taşındı.", ["Romanlar"]),
        ("Romanlar mahalleden sürüldü.", ["Romanlar"]),
        ("Roman vatandaşlar toplandı.", ["Roman"]),
        ("Kürtler ve romanlar geldi.", ["Kürtler", "romanlar"]),
        ("Roman üç bölümden oluşuyor.", []),
        ("Romanlar ve öykü kitapları ucuzladı.", []),
        ("Bir Rus romanı okudum.", ["Rus"]),
        ("Filmi Roman Polanski çekti.", []),
        ("Mumun alevi söndü.", []),
        ("İtfaiye alevi söndürdü.", []),
        ("Olimpiyat alevi yakıldı.", []),
        ("Köyün Alevi sakinleri geldi.", ["Alevi"]),
        ("ben alevi değilim", ["alevi"]),
        ("Bilet alman gerekiyor.", []),
        ("EV ALMANIN TAM ZAMANI", []),
        ("Alman Başbakanı geldi.", ["Alman"]),
        ("Dün iki Almanın çantası çalındı.", ["Almanın"]),
        ("Bu ulkede Kurt olmak zor.", ["Kurt"]),
        ("Şu sözü Kurt söyledi.", []),
        ("Suudi Arabistan ile Birleşik Arap Emirlikleri anlaştı.", []),
        ("Göçmen kuşlar döndü, göçmenler dönmedi.", ["göçmenler"]),
        ("Selim Türkmen geldi. Türkmen, Türkmen köylerini gezdi.", ["Türkmen"]),
        ("Hasan Türk vatandaşı oldu.", ["Türk"]),
    ],
)
def test_context_decides_a_word_with_two_senses(text, words):
    assert [word for _, word in named(text)] == words


@pytest.mark.parametrize(
    "word",
    [
        "Erme-\nnilerin",
        "ERME-\r\nNİLER",
        "Su\u00adri\u00adye\u00adli",
        "Suri\u00ad\n  yeliler",
        "Ya\u200bhudi",
        "kaﬁrler",
        unicodedata.normalize("NFD", "KÜRTLÜĞÜ"),
        unicodedata.normalize("NFD", "Mü-\nslüman"),
    ],
)
def test_span_covers_a_broken_or_decomposed_word_exactly(word):
    assert [found for _, found in named(f"İİ 😀\r\nço\u00adk s\u0327ey {word}, dedi")] == [word]


def test_line_break_neither_makes_nor_hides_a_name():
    assert named("Rum-\neli ve Yunan-\nistan") == []
    assert named("Türk-\nYunan") == [("turkish", "Türk"), ("greek", "Yunan")]


def test_quotation_marks_stay_outside_the_span():
    assert named("'Ermeni' ve ‘Rum’") == [("armenian", "Ermeni"), ("rum", "Rum")]


def test_new_group_gets_the_whole_grammar():
    lexicon = one_group("Boşnak", "Afrika kökenli", exceptions=("Boşnak böreği",))
    text = "Boşnağın ve Afrika kökenlilerin Boşnak böreğini Boşnakça övmesi"
    assert named(text, lexicon) == [("g", "Boşnağın"), ("g", "Afrika kökenlilerin")]


def test_marks_narrow_and_widen_a_spelling():
    lexicon = one_group('"Laz"', "Zaza*", "^Kazak", "siyah {vatandaş}")
    text = "Laz Lazlar Zazaca kazak Kazaklar siyah kedi, siyah vatandaşlar"
    assert [word for _, word in named(text, lexicon)] == ["Laz", "Zazaca", "Kazaklar", "siyah"]


def test_edited_lexicon_takes_effect_at_once():
    lexicon = one_group("Laz")
    assert named("Laz Gürcü", lexicon) == [("g", "Laz")]
    edited = lexicon.model_copy(update={"groups": one_group("Gürcü").groups})
    assert named("Laz Gürcü", edited) == [("g", "Gürcü")]
    assert named("Laz Gürcü", Lexicon()) == []


def test_watch_words_are_found_inflected_and_across_lines():
    text = "HAİNLERİN ve Türk\ndüşmanlarının baş örtüsüne kriptografi"
    hits = find_watch_words(text, starter_lexicon())
    assert [(word, text[start:end]) for word, start, end in hits] == [
        ("hain", "HAİNLERİN"),
        ("Türk düşman", "Türk\ndüşmanlarının"),
        ("baş örtüsü", "baş örtüsüne"),
    ]


def test_phrase_does_not_reach_over_punctuation():
    lexicon = Lexicon(watch_words=(WatchWord(text="sıkma baş"),))
    assert find_watch_words("Canını sıkma, başın ağrır.", lexicon) == []
