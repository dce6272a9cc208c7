import json
import subprocess
import sys

import pytest

from ml.ocr import CRITERIA, load_filter
from ml.ocr.criteria import Measures
from tests.ml.ocr.pages import ARTICLE, ENGLISH, NOISE, printed, worn


def assess(text):
    return load_filter().assess(text)


def marked(text):
    return [text[start:end] for start, end in load_filter().damaged_spans(text)]


@pytest.mark.parametrize("text", [ARTICLE, printed(ARTICLE), printed(ARTICLE, 90)])
def test_clean_text_passes_untouched(text):
    quality = assess(text)
    assert (quality.status, quality.failed, quality.repaired) == ("clean", (), None)
    assert not quality.unreadable
    assert marked(text) == []


def test_a_few_misread_letters_leave_a_scan_clean():
    assert assess(printed(worn(ARTICLE, 0.004))).status == "clean"


def test_a_worn_scan_is_damaged_but_still_readable():
    quality = assess(printed(worn(ARTICLE, 0.06)))
    assert quality.status == "damaged"
    assert "mean_anomalous_share" in quality.failed
    assert not quality.unreadable


def test_a_ruined_scan_is_unreadable():
    quality = assess(printed(worn(ARTICLE, 0.5)))
    assert (quality.status, quality.unreadable) == ("damaged", True)


def test_the_score_falls_with_the_damage():
    scores = [assess(worn(ARTICLE, rate)).score for rate in (0, 0.05, 0.2, 0.5)]
    assert scores == sorted(set(scores), reverse=True)


def test_one_ruined_sentence_fails_a_long_clean_article():
    quality = assess(f"{ARTICLE * 20}\n{NOISE.capitalize()}.")
    assert quality.failed == ("worst_sentence_score", "worst_anomalous_share")
    assert not quality.unreadable


@pytest.mark.parametrize("name", Measures._fields)
def test_each_criterion_fails_alone_and_by_name(name):
    _, clean, limits = thresholds = load_filter().thresholds
    step = (getattr(limits, name) - getattr(clean, name)) / 100
    within = clean._replace(**{name: getattr(limits, name) - step})
    beyond = clean._replace(**{name: getattr(limits, name) + step})
    assert thresholds.failed(within, words=500) == ()
    assert thresholds.failed(beyond, words=500) == (name,)
    assert name in CRITERIA


@pytest.mark.parametrize(
    "text",
    [
        ENGLISH,
        ENGLISH.upper(),
        "Die Stadt hat den alten Bahnhof in eine Bücherei verwandelt, die jetzt allen offen steht.",
        "Старый вокзал превратили в библиотеку.",
        "تحولت المحطة القديمة إلى مكتبة",
        "Ev bajar îro gelek mezin e û zarok dikarin bi zimanê xwe bixwînin.",
        "Köhnə vağzal binası könüllülərin köməyi ilə kitabxanaya çevrilib və bu gün açılıb.",
    ],
)
def test_another_language_is_foreign_and_unreadable(text):
    quality = assess(text)
    assert (quality.status, quality.failed) == ("foreign", ("foreign_text",))
    assert quality.unreadable


def test_a_foreign_quotation_is_no_damage():
    assert assess(f"{ARTICLE}\n{ENGLISH}").status == "clean"


def test_foreign_text_is_never_repaired():
    assert assess(f"{ENGLISH} They were volun-\nteers.").repaired is None


@pytest.mark.parametrize(
    "text",
    [
        ARTICLE.replace("i", "İ").upper(),
        ARTICLE.upper(),
        ARTICLE.replace(".", "").replace(",", ""),
        ARTICLE.replace(" kaymakam,", " \x93kaymakam\x94 Ali\x92nin oğlu,"),
        "Boston Celtics - Utah Jazz: 98-97\nOrlando Magic - Houston Rockets: 90-74",
        f"{ARTICLE} Krzysztof Wojciechowski ile Gwendolyn Thwaites de açılışa katıldı.",
        "Ayrıntılar https://example.org/xq?z=1 adresinde, #kütüphaneaçıldı @kitap_dostu",
        "12 - 14",
    ],
)
def test_capitals_names_tables_and_addresses_are_clean(text):
    assert assess(text).status == "clean"


@pytest.mark.parametrize(
    "text",
    [
        ARTICLE.translate(str.maketrans("çğıöşüİÖ", "cgiosuIO")),
        ARTICLE.encode("cp1254").decode("latin-1"),
        "yaa bu nasi iş anlamadm gitti sjsjsjsj",
    ],
)
def test_turkish_that_a_person_can_read_is_not_unreadable(text):
    assert not assess(text).unreadable


def test_a_strange_word_that_keeps_returning_is_not_damage():
    assert assess(ARTICLE.replace(" bir ", " xkvrz ").replace(" ve ", " xkvrz ") * 3).failed == ()


@pytest.mark.parametrize("text", ["", " \n ", "... — *"])
def test_a_text_without_words_is_unreadable(text):
    quality = assess(text)
    assert (quality.failed, quality.unreadable) == (("no_words",), True)


def test_misread_words_and_specks_are_marked_but_not_broken_words():
    text = ARTICLE.replace("kitap", "kıtzp ©").replace("kütüphaneye", "kütüpha-\nneye")
    assert marked(f"🙂 {text}") == ["kıtzp", "©"]


def test_a_ruined_sentence_is_marked_whole():
    assert marked(f"{ARTICLE}\n{NOISE.capitalize()}.\n{ARTICLE}") == [f"{NOISE.capitalize()}."]


def test_a_first_run_prints_nothing_and_leaves_nothing(tmp_path):
    code = "from ml.ocr import load_filter; assert load_filter().assess('Merhaba').failed == ()"
    env = {"HOME": str(tmp_path), "TMPDIR": str(tmp_path)}
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, env=env, check=True)
    assert (run.stdout, run.stderr) == (b"", b"")
    assert list(tmp_path.iterdir()) == []


def test_the_pages_of_1936_are_damaged_mended_and_readable(shared_data):
    lines = (shared_data / "ocr/aciksoz_1936.jsonl").read_text("utf-8").splitlines()
    assert len(lines) == 6
    for page in (json.loads(line)["text"] for line in lines):
        quality = assess(page)
        assert (quality.status, quality.unreadable) == ("damaged", False)
        assert quality.repaired.count("-\n") < page.count("-\n") / 2
        assert 0.02 < len("".join(marked(page))) / len(page) < 0.25
