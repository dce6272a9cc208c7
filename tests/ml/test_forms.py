import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.search_forms import read_tokens, score, vocabulary_of
from ml.turkish.forms import beginning_with, forms_among
from ml.turkish.words import words

# A query, what it finds, and what it must not.
CASES = [
    ("ırkçı", "IRKÇI Irkçılar ırkçılığın irkcilar", "ırk ırkın ırmak"),
    ("ermeni", "Ermenilerin Ermeni’yi ERMENILER ERMENİYİZ", "Ermenistan ermek Ermenek"),
    ("kitap", "kitaplarımızdan kitabı KİTABIN kitaptaki kitapmış", "kitapçı kitabe kitapsız"),
    ("Kürt", "Kürdün Kürtler'in Kürt'ü Kürd'ün Kürtlüğü", "kurt kürtaj kurdu kürk kürsü Kürtçe"),
    ("kurt", "kurtlar kurdun KURTLARIN", "Kürt Kürdün Kürtler kurtuluş kurtarmak"),
    ("Rum", "RUMLARIN Rum'un Rumu", "Rumeli rumuz Rumen rumuzu"),
    ("Rus", "Ruslar Rus'a", "Rusya Russell"),
    ("Arap", "Arabın Araplara", "araba arabası Arapgir"),
    ("Alevi", "Aleviyiz Alevilerin Aleviliğin", "alevinde alev alevler"),
    ("Alman", "Almanlar Alman'ın", "almanın Almanya almak"),
    ("Yahudi", "Yahudiliğini YAHUDILER", "Yahya"),
    ("Müslüman", "Müslümanlıkta", "Müslüm"),
    ("Ezidi", "Êzidîlerin", "ezildi"),
    ("cami", "camisi Camii Camii'nde camiinin", "camia"),
    ("Suriyeli", "Suriyelilere Suriye'li Suriye'liler", "Suriye Suriye'de"),
    ("göz", "gözleri gözüm", "gözlük gözlem"),
    ("şehir", "şehrin şehre şehirlerde", "şehriye şehit"),
    ("oğul", "oğlu oğulları", "oğlan"),
    ("hak", "hakkı hakları hakkımızı", "hakaret hakem haksız"),
    ("ret", "reddi", "retina"),
    ("renk", "rengi renkler", "rende"),
    ("çocuk", "çocuğun çocukken", "çocukluk"),
    ("saat", "saati saatler", "saatçi"),
    ("at", "atlar atın", "adı adın"),
    ("su", "suyu suyun sularında", "sunum Sudan'a"),
    ("ben", "bana benim", "benzin"),
    ("zeytinyağı", "zeytinyağına zeytinyağları", "zeytin"),
    ("kâğıt", "kağıdı KÂĞITLAR", "kağnı"),
    ("hikaye", "hikâyesi", "hikmet"),
    ("Kuran", "Kur'an Kur'an'ı", "kur kurum"),
    ("ABD", "ABD'nin ABD’ye", "abdest"),
    ("2015", "2015'te", "20150 201"),
    ("gitmek", "gidiyor gitti gidemeyeceklermiş gitmeyin gidebilir gidildi", "gitar"),
    ("öldürmek", "öldürdü öldürülenlerin öldürmüyor öldüreceğiz öldürttü", "öldü ölüm oldu"),
    ("söylemek", "söylüyor söyleyerek söylendi", "söylem söyleşi"),
    ("demek", "diyor dedi diyecek", "demir deniz"),
    ("kov", "kovalım kovulsun kovun", "kovboy"),
    ("zorbingçi", "zorbingçilerden ZORBİNGÇİYİ", "zorbing"),
    ("fıstınk", "fıstıngı fıstınklar fıstınk'ta", "fıstınkaj"),
    # Inflected queries.
    ("Ermenilerin", "Ermeni Ermeniye", "Ermenistan"),
    ("Kürdün", "Kürt Kürtler", "kür kürü kurt"),
    ("şehrin", "şehir", "şehriye"),
    ("saldırdılar", "saldırıyor saldırmak", "salı"),
    ("fıstınkları", "fıstınk fıstınkta", "fıstık"),
    ("kadın", "kadınlar", "kadı kadılar"),
    # Queries without Turkish letters.
    ("irkci", "ırkçı IRKÇILAR irkci", "ırk"),
    ("ERMENI", "Ermeni Ermenilerin", "Ermenistan"),
    ("kurtler", "Kürt Kürtlerin", "kurt kurtlar"),
    ("fistinkoglu", "Fıstınkoğlu'nun", "fıstınk"),
    ("sinir", "siniri", "sınır"),
]


@pytest.mark.parametrize(("query", "forms", "others"), CASES, ids=[case[0] for case in CASES])
def test_a_word_finds_its_forms_and_no_look_alike(query, forms, others):
    [word] = words(query)
    assert forms_among(vocabulary_of(words(f"{forms} {others}")), word) == set(words(forms))


def test_a_word_with_two_likely_stems_is_a_form_of_both():
    vocabulary = vocabulary_of(["kurdu"])
    assert forms_among(vocabulary, "kurt") == forms_among(vocabulary, "kurmak") == {"kurdu"}


def test_a_beginning_keeps_its_turkish_letters_if_it_is_a_word():
    vocabulary = vocabulary_of(["kürtaj", "kurtuluş", "ırkçılık"])
    assert beginning_with(vocabulary, "kurt") == {"kurtuluş"}
    assert beginning_with(vocabulary, "kürt") == {"kürtaj"}
    assert beginning_with(vocabulary, "irkc") == {"ırkçılık"}


@given(st.text("abcçdeğıiklmnoöprstuüyzİI'’2я", max_size=16))
def test_every_word_finds_itself(text):
    for word in words(text):
        assert word in forms_among(vocabulary_of([word]), word)


def test_marks_that_nobody_sees_do_not_split_a_word():
    assert words("mül\xadte\u200bci i\u0307zmir ‘Kürt’ler") == ["mülteci", "izmir", "kürt'ler"]


def test_the_treebanks_lemmas_find_their_words(shared_data):
    result = score(list(read_tokens(shared_data, "dev")), forms_among)
    assert result.recall > 0.95
    assert result.precision > 0.9


def test_forms_are_found_without_starting_zemberek():
    script = (
        "import sys; from ml.turkish.forms import forms_among;"
        "assert forms_among(lambda _: ['şehrin'], 'şehir'); assert 'zemberek' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
