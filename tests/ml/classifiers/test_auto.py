import subprocess
import sys

import numpy as np
import pytest

from ml.classifiers import Settings, auto, evaluate, load, train
from ml.classifiers.cascade import Cascade
from ml.classifiers.examples import Examples
from ml.classifiers.passages import Passage
from ml.lexicon import starter_lexicon
from ml.records import Record
from tests.checkpoints import tiny_checkpoint
from tests.ml.invented import ATTACK, FILLER, FRIENDLY, HOSTILE, KINDNESS, articles


def fit(out, records=None, **settings):
    records = records or articles(45)
    dev = articles(15, seed=1)
    return train(
        "auto", records, dev, out, lexicon=starter_lexicon(), settings=Settings(**settings)
    )


def notes(classifier):
    return " ".join(map(str, classifier.manifest.notes))


def passage(among=1):
    return Passage("", None, (), among, starter_lexicon())


@pytest.fixture(scope="module")
def with_encoder(tmp_path_factory):
    """The first checkpoint can't be had, and the second can."""
    folder = tmp_path_factory.mktemp("auto")
    checkpoints = (str(tmp_path_factory.mktemp("empty")), str(tiny_checkpoint(folder / "second")))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(auto, "CHECKPOINTS", checkpoints)
        patch.setattr(auto, "ENOUGH_FOR_AN_ENCODER", 15)
        fit(folder / "model")
    return folder / "model"


def test_it_takes_the_first_checkpoint_that_it_can_get_and_says_so(with_encoder):
    classifier = load(with_encoder)
    assert classifier.scorer.second
    assert "empty0 could not be had" in notes(classifier)
    assert "second read the suspect ones again" in notes(classifier)
    assert classifier.manifest.curve[-1].dev_loss is not None


def test_the_encoder_reads_only_what_the_linear_model_suspects(with_encoder, monkeypatch):
    classifier, read = load(with_encoder), []
    encoder = classifier.scorer.second.encoder
    logits = encoder.logits
    monkeypatch.setattr(encoder, "logits", lambda some: read.extend(some) or logits(some))
    texts = [f"Kürtler {' '.join(HOSTILE)}", KINDNESS, "\n".join(FILLER)]
    predictions = classifier.predict([Record(text=text) for text in texts])
    assert [prediction.hateful for prediction in predictions] == [True, False, False]
    assert [passage.text for passage in read] == [f"ingilizler {' '.join(HOSTILE)}"]


def test_it_predicts_without_torch(with_encoder):
    code = (
        "import sys, pathlib; from ml.classifiers import load; from ml.records import Record;"
        "load(pathlib.Path(sys.argv[1])).predict([Record(text=sys.argv[2])]); print(*sys.modules)"
    )
    command = [sys.executable, "-c", code, with_encoder, f"Kürtler {' '.join(HOSTILE)}"]
    loaded = set(subprocess.check_output(command, text=True).split())
    assert loaded & {"onnxruntime", "torch", "transformers", "sklearn"} == {"onnxruntime"}


def test_the_graph_holds_no_path_of_the_machine(with_encoder):
    assert sys.prefix.encode() not in (with_encoder / "encoder.onnx").read_bytes()


def test_few_labels_fetch_nothing_and_the_card_says_how_many_it_takes(tmp_path):
    classifier = fit(tmp_path)
    assert "takes 300 hateful articles to train on. There were 15." in notes(classifier)
    assert evaluate(classifier, articles(30, seed=2)).macro_f1 == 1


def test_it_works_when_the_named_checkpoint_cannot_be_had(tmp_path):
    classifier = fit(tmp_path / "model", checkpoint=str(tmp_path))
    assert "could not be had" in notes(classifier)
    assert classifier.predict([Record(text=ATTACK)])[0].hateful


def test_it_works_without_the_train_extra(tmp_path, monkeypatch):
    monkeypatch.setattr(auto, "FINE_TUNING", ("absent",))
    assert "train extra" in notes(fit(tmp_path, checkpoint="any"))


def test_it_cannot_learn_that_one_groups_name_means_hate(tmp_path):
    lopsided = [
        Record(text=f"{name} {words}", hateful=name == "Ermeniler")
        for name, endings in (("Ermeniler", HOSTILE), ("Almanlar", FRIENDLY))
        for words in endings * 5
    ]
    swapped = [Record(text=f"{name} {FRIENDLY[0]}") for name in ("Ermeniler", "Almanlar")]
    first, second = fit(tmp_path, lopsided).predict(swapped)
    assert first.score == second.score
    assert not first.hateful
    assert [group.group for group in first.groups] == ["armenian"]


def test_it_can_learn_that_a_slur_means_hate(tmp_path):
    records = [
        Record(text=f"{name} {words}", hateful=name == "Gâvurlar")
        for name in ("Gâvurlar", "Almanlar")
        for words in FRIENDLY * 5
    ]
    asked = [Record(text=f"{name} {FRIENDLY[0]}") for name in ("GAVURLAR", "Ermeniler")]
    slur, name = fit(tmp_path, records).predict(asked)
    assert slur.score > name.score


def test_of_many_harmless_passages_the_encoder_gets_the_most_suspect_and_a_sample():
    truth = np.arange(10_000) < 100
    examples = Examples([passage()] * 10_000, truth, np.ones(10_000), np.arange(10_000.0))
    kept = auto._telling(examples, seed=0)
    assert (kept.truth.sum(), len(kept.passages)) == (100, 2100)
    assert (kept.suspicion >= 8500).sum() == 1500


@pytest.fixture
def dev():
    truth = np.arange(2000) % 4 == 0
    return Examples([passage()] * 2000, truth, np.ones(2000), np.zeros(2000))


def reader(dev, seed, skill=2):
    return skill * dev.truth + np.random.default_rng(seed).normal(size=len(dev.truth))


def test_a_slow_reader_that_knows_nothing_is_left_out(dev):
    assert Cascade.fit(dev, reader(dev, 0), reader(dev, 1, skill=0)) is None


def test_the_gate_lets_nearly_all_hate_through_and_is_stricter_in_long_articles(dev):
    quick = reader(dev, 0)
    cascade = Cascade.fit(dev, quick, reader(dev, 1))
    named = Passage("", None, [("armenian", 0, 0)], 500, starter_lexicon())
    short, long = (cascade.suspects([p] * 2000, quick) for p in (passage(), named))
    assert dev.truth[short].sum() >= 497
    assert 450 <= dev.truth[long].sum() < 455
    assert len(long) < len(short) * 0.7
