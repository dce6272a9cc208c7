"""The promises that every kind of model keeps."""

import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from ml.classifiers import MODELS, Classifier, Settings, evaluate, load, train
from ml.lexicon import starter_lexicon
from ml.records import Record
from tests.checkpoints import tiny_checkpoint
from tests.ml.invented import ATTACK, FILLER, KINDNESS, articles

UNSEEN = articles(30, seed=2)


class Run(NamedTuple):
    classifier: Classifier
    folder: Path
    reports: list


def run(name, folder, settings):
    reports = []
    classifier = train(
        name,
        articles(45),
        articles(15, seed=1),
        folder,
        lexicon=starter_lexicon(),
        settings=settings,
        progress=lambda *report: reports.append(report),
    )
    return Run(classifier, folder, reports)


def scores(classifier, records):
    return [prediction.score for prediction in classifier.predict(records)]


@pytest.fixture(scope="module", params=MODELS)
def trained(request, tmp_path_factory):
    checkpoint = tiny_checkpoint(tmp_path_factory.mktemp("checkpoint"))
    settings = Settings(checkpoint=str(checkpoint))
    return run(request.param, tmp_path_factory.mktemp("model"), settings)


def test_learns_from_article_labels_alone(trained):
    assert evaluate(trained.classifier, UNSEEN).macro_f1 > 0.9


def test_finds_the_target_and_the_evidence_at_the_end_of_a_long_article(trained):
    text = "\n".join([KINDNESS, *FILLER * 200, ATTACK])
    [prediction] = trained.classifier.predict([Record(text=text)])
    assert prediction.hateful
    assert [(g.group, g.flagged) for g in prediction.groups] == [
        ("armenian", True),
        ("syrian", False),
    ]
    assert [text[start:end] for start, end in prediction.evidence] == [ATTACK]


def test_a_title_is_scored_but_is_never_evidence(trained):
    [prediction] = trained.classifier.predict([Record(title=ATTACK, text=FILLER[0])])
    assert prediction.hateful
    assert prediction.groups[0].group == "armenian"
    assert prediction.evidence == [(0, len(FILLER[0]))]


def test_a_text_that_names_no_group_is_scored(trained):
    hostile, friendly = (Record(text=text.split(" ", 1)[1]) for text in (ATTACK, KINDNESS))
    first, second = trained.classifier.predict([hostile, friendly])
    assert first.score > second.score
    assert first.groups == []


@pytest.mark.parametrize("text", [" \n", "'", "🙂", "\0", "a" * 1000, "中 " * 500])
def test_odd_text_gets_a_score(trained, text):
    assert 0 <= scores(trained.classifier, [Record(text=text)])[0] <= 1


def test_capitals_do_not_change_the_score(trained):
    texts = [ATTACK.lower(), "ERMENİLER HAİNDİR, HEPSİ DEFOLSUN."]
    plain, capitals = scores(trained.classifier, [Record(text=text) for text in texts])
    assert capitals == pytest.approx(plain, abs=1e-3)


def test_one_by_one_and_together_agree(trained):
    alone = [scores(trained.classifier, [record])[0] for record in UNSEEN]
    assert alone == pytest.approx(scores(trained.classifier, UNSEEN), abs=1e-5)
    assert trained.classifier.predict([]) == []


def test_predicts_the_same_after_loading_without_the_checkpoint(trained, tmp_path):
    checkpoint = Path(trained.classifier.manifest.settings.checkpoint)
    checkpoint.rename(tmp_path / "away")
    try:
        loaded = load(trained.folder)
    finally:
        (tmp_path / "away").rename(checkpoint)
    assert loaded.manifest == trained.classifier.manifest
    assert scores(loaded, UNSEEN) == pytest.approx(scores(trained.classifier, UNSEEN), abs=1e-6)


def test_the_same_seed_gives_the_same_files(trained, tmp_path):
    manifest = trained.classifier.manifest
    if manifest.device != "cpu":
        pytest.skip("only training on the CPU is repeatable")
    assert run(manifest.name, tmp_path, manifest.settings).classifier.manifest == manifest


def test_the_folder_holds_no_code(trained):
    suffixes = {path.suffix for path in trained.folder.rglob("*") if path.is_file()}
    assert {".json"} < suffixes <= {".json", ".safetensors", ".onnx"}


def test_whoever_may_read_the_manifest_may_read_the_weights(trained):
    assert len({path.stat().st_mode for path in trained.folder.rglob("*.*")}) == 1


def test_progress_stays_within_its_totals(trained):
    assert "Training" in {stage for stage, _, _ in trained.reports}
    assert all(0 <= done <= total for _, done, total in trained.reports)


@pytest.mark.parametrize(
    ("module", "unwanted"),
    [
        ("ml.classifiers", "torch sklearn gensim transformers scipy"),
        ("ml.classifiers.linear", "torch sklearn gensim"),
        ("ml.neural.hierarchy", "pydantic gensim zemberek"),
    ],
)
def test_importing_leaves_other_libraries_alone(module, unwanted):
    code = f"import sys, {module}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not set(unwanted.split()) & set(loaded)


def test_only_han_tells_which_words_of_the_evidence_it_weighed(trained):
    text = f"{FILLER[0]}\n🙂 Ermeni’ler  haindir, hepsi defolsun. Evet!"
    [prediction] = trained.classifier.predict([Record(text=text)])
    weights = {text[start:end]: weight for start, end, weight in prediction.attention}
    if trained.classifier.manifest.name == "han":
        assert list(weights) == text.split("\n")[1].split()
        assert 0 < min(weights.values()) < max(weights.values()) == 1
    else:
        assert not weights
