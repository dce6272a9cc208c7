import json
import random

import pytest
import wordfreq

from ml.messages import UserError
from ml.ocr import build_language_model, building, load_filter
from ml.ocr.kneser_ney import ALPHABET, write_arpa
from ml.ocr.spelling import load_kenlm
from tests.ml.ocr.pages import ARTICLE, ENGLISH, worn

VILLAGES = "xanik qoserî zêwiyê wargeh bêxwe qijlê xirbe wêran qewlik xelîlan".replace("ê", "e")
LOCAL_NEWS = f"{ARTICLE} Yolu açılan köyler şunlar: {VILLAGES.replace(' ', ' köyü ile yukarı ')}."


def corpus(articles=120, extra=VILLAGES):
    frequencies = wordfreq.get_frequency_dict("tr")
    words = [word for word in wordfreq.top_n_list("tr", 20_000) if word.isalpha()]
    weights = [frequencies[word] for word in words]
    draw = random.Random(0)
    for _ in range(articles):
        yield " ".join(draw.choices(words, weights, k=100)) + f". {extra}."


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ocr") / "dil modeli ş"
    build_language_model(corpus(), folder)
    return folder


@pytest.fixture
def copy(model, tmp_path):
    for file in model.iterdir():
        (tmp_path / file.name).write_bytes(file.read_bytes())
    return tmp_path


@pytest.mark.parametrize("context", ["", "k", "kit", "kitap", "kitapla", "zzq"])
def test_the_next_character_has_a_probability_of_one_in_all(context, tmp_path):
    write_arpa({"kitap": 9, "kitaplar": 2, "katip": 1, ALPHABET: 1}, tmp_path / "model.arpa")
    model = load_kenlm(tmp_path / "model.arpa")
    before = model.score(" ".join(context), eos=False)
    scores = [model.score(" ".join(context + letter), eos=False) for letter in ALPHABET]
    scores.append(model.score(" ".join(context)))
    assert model.order == 5
    assert sum(10 ** (score - before) for score in scores) == pytest.approx(1, abs=0.005)


def test_a_built_model_learns_the_words_of_its_texts(model):
    assert load_filter().assess(LOCAL_NEWS).status == "damaged"
    assert load_filter(model).assess(LOCAL_NEWS).status == "clean"


def test_a_built_model_is_calibrated_anew_and_still_sees_damage(model):
    built = load_filter(model)
    assert built.thresholds.limits != load_filter().thresholds.limits
    assert built.assess(worn(ARTICLE, 0.1)).status == "damaged"
    assert built.assess(ENGLISH).status == "foreign"


def test_the_same_texts_give_the_same_model_and_report_progress(model, tmp_path):
    stages = []
    build_language_model(corpus(), tmp_path, lambda stage, done, total: stages.append(stage))
    assert (tmp_path / "manifest.json").read_text() == (model / "manifest.json").read_text()
    assert list(dict.fromkeys(stages)) == ["Counting words", "Estimating the language model"]


def test_a_model_that_was_built_again_is_loaded_again(copy):
    first = load_filter(copy)
    assert load_filter(copy) is first
    build_language_model(corpus(extra="başka"), copy)
    assert load_filter(copy).assess(LOCAL_NEWS).status == "damaged"


def test_only_the_commonest_words_are_kept_in_memory(monkeypatch, tmp_path):
    monkeypatch.setattr(building, "_MOST_DISTINCT_WORDS", 400)
    build_language_model(corpus(), tmp_path)
    vocabulary = (tmp_path / "vocabulary.txt").read_text("utf-8").split()
    assert "xanik" in vocabulary
    assert len(vocabulary) <= 400


def test_too_little_text_says_how_much_is_needed_and_writes_nothing(tmp_path):
    with pytest.raises(UserError, match=r"at least 10000 words .* have 2\."):
        build_language_model(["iki kelime"], tmp_path / "model")
    assert list(tmp_path.iterdir()) == []


def test_text_in_another_language_is_refused(tmp_path):
    with pytest.raises(UserError, match="not readable Turkish"):
        build_language_model((f"{ENGLISH} {n}" for n in range(300)), tmp_path)


def test_a_failed_build_leaves_the_old_model(copy):
    def interrupted():
        yield ARTICLE
        raise KeyboardInterrupt

    before = {file.name: file.read_bytes() for file in copy.iterdir()}
    with pytest.raises(KeyboardInterrupt):
        build_language_model(interrupted(), copy)
    assert {file.name: file.read_bytes() for file in copy.iterdir()} == before


@pytest.mark.parametrize("name", ["notes.txt", "manifest.json"])
def test_other_files_are_never_overwritten(name, tmp_path):
    (tmp_path / name).write_text("mine")
    with pytest.raises(UserError, match="holds other files"):
        build_language_model(corpus(), tmp_path)
    with pytest.raises(UserError, match="can't be written"):
        build_language_model(corpus(), tmp_path / name / "model")
    assert (tmp_path / name).read_text() == "mine"


def test_a_missing_model_or_a_later_format_is_one_clear_line(copy):
    manifest = json.loads((copy / "manifest.json").read_text())
    (copy / "manifest.json").write_text(json.dumps({**manifest, "format_version": 2}))
    for folder in (copy, copy / "missing"):
        with pytest.raises(UserError, match="holds no language model"):
            load_filter(folder)


def test_a_damaged_model_is_refused(copy):
    (copy / "characters.arpa").write_text("\\data\\\n")
    with pytest.raises(UserError, match="is damaged"):
        load_filter(copy)
