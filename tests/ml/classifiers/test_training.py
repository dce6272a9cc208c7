import dataclasses

import pytest

from ml.classifiers import MODELS, Settings, load, train
from ml.lexicon import starter_lexicon
from ml.messages import UserError
from ml.records import Record
from tests.checkpoints import tiny_checkpoint
from tests.ml.invented import articles

ARTICLES = articles(30)
HARMLESS = [record for record in ARTICLES if not record.hateful]


def fit(out, records=ARTICLES, dev=(), name="linear", **options):
    return train(name, records, dev, out, lexicon=starter_lexicon(), **options)


@pytest.mark.parametrize(
    ("records", "has"),
    [([], "0 and 0"), (HARMLESS, "0 and 20"), ([*ARTICLES[:12], Record(text="a")], "4 and 8")],
)
def test_too_few_labels_are_refused_with_the_number_needed(tmp_path, records, has):
    with pytest.raises(UserError, match=f"at least 5 hateful and 5 not hateful.* has {has}"):
        fit(tmp_path / "model", records)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("dev", [[], HARMLESS[:3]])
def test_a_dev_set_that_lacks_a_class_gets_a_fifth_of_train(tmp_path, dev):
    manifest = fit(tmp_path, dev=dev).manifest
    assert (manifest.train_size, manifest.train_positives) == (24, 8)
    assert (manifest.dev.n, manifest.dev.positives) == (6 + len(dev), 2)


def test_texts_with_nothing_in_common_give_an_undecided_model(tmp_path):
    records = [Record(text=chr(0x4E00 + n), hateful=n % 2) for n in range(10)]
    [prediction] = fit(tmp_path, records).predict([Record(text="bir")])
    assert prediction.score == pytest.approx(0.5, abs=0.01)


def test_the_data_hash_follows_the_labels(tmp_path):
    changed = [ARTICLES[0].model_copy(update={"hateful": False}), *ARTICLES[1:]]
    hashes = [fit(tmp_path, part).manifest.data_hash for part in (ARTICLES, ARTICLES, changed)]
    assert hashes[0] == hashes[1] != hashes[2]


def test_an_interrupted_run_leaves_the_earlier_model(linear_folder):
    def interrupt(stage, done, total):
        if stage == "Saving the model":
            raise KeyboardInterrupt

    before = load(linear_folder).manifest
    with pytest.raises(KeyboardInterrupt):
        fit(linear_folder, progress=interrupt)
    assert load(linear_folder).manifest == before
    assert list(linear_folder.parent.iterdir()) == [linear_folder]


def test_a_folder_with_the_users_own_file_is_not_replaced(linear_folder):
    (linear_folder / "notes.txt").write_text("mine")
    with pytest.raises(UserError, match="holds other files"):
        fit(linear_folder)
    assert (linear_folder / "notes.txt").read_text() == "mine"


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(UserError, match=r"can't be written to .*model"):
        fit(tmp_path / "file" / "model")


def test_an_unknown_model_is_answered_with_the_known_ones(tmp_path):
    with pytest.raises(UserError, match="auto, linear, han, bert"):
        fit(tmp_path, name="oracle")


def test_a_model_whose_library_is_missing_says_how_to_install_it(tmp_path, monkeypatch):
    monkeypatch.setitem(MODELS, "han", dataclasses.replace(MODELS["han"], requires=("absent",)))
    assert not MODELS["han"].available
    with pytest.raises(UserError, match=r"pip install .*\[train\]"):
        fit(tmp_path, name="han")


@pytest.mark.parametrize("lost", ["*", "model.safetensors", "tokenizer*"])
def test_an_incomplete_checkpoint_names_the_option(tmp_path, lost):
    checkpoint = tiny_checkpoint(tmp_path / "checkpoint")
    for path in checkpoint.glob(lost):
        path.unlink()
    with pytest.raises(UserError, match="--checkpoint"):
        fit(tmp_path / "model", name="bert", settings=Settings(checkpoint=str(checkpoint)))
    assert list(tmp_path.iterdir()) == [checkpoint]


@pytest.mark.parametrize(("first", "second"), [(False, False), (True, False), (False, True)])
def test_each_feature_set_of_han_can_be_switched_off(tmp_path, first, second):
    settings = Settings(feature_set_1=first, feature_set_2=second, epochs=1)
    trained = fit(tmp_path, name="han", settings=settings)
    loaded = load(tmp_path)
    shape = loaded.scorer.network.shape
    assert (bool(shape.feature_set_1), bool(shape.feature_set_2)) == (first, second)
    assert loaded.predict(ARTICLES[:3]) == trained.predict(ARTICLES[:3])
