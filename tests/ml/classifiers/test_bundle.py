import json

import pytest

from ml.classifiers import load
from ml.lexicon import Group, Lexicon, starter_lexicon
from ml.messages import UserError
from ml.records import Record


def test_a_changed_file_is_named(linear_folder):
    weights = linear_folder / "linear.safetensors"
    weights.write_bytes(weights.read_bytes()[:-1] + b"?!")
    with pytest.raises(UserError, match=r"damaged: linear\.safetensors"):
        load(linear_folder)


def test_a_lost_file_is_named(linear_folder):
    (linear_folder / "lexicon.json").unlink()
    with pytest.raises(UserError, match=r"damaged: lexicon\.json"):
        load(linear_folder)


@pytest.mark.parametrize("content", [b"", b"[]", b"{}", b'{"format_version": 1}', b"\xff"])
def test_a_broken_manifest_is_named(linear_folder, content):
    (linear_folder / "manifest.json").write_bytes(content)
    with pytest.raises(UserError, match=r"damaged: manifest\.json"):
        load(linear_folder)


def test_a_newer_format_asks_for_an_upgrade(linear_folder):
    (linear_folder / "manifest.json").write_text(json.dumps({"format_version": 2}))
    with pytest.raises(UserError, match="newer Mercek"):
        load(linear_folder)


def test_a_folder_without_a_model_says_so(tmp_path):
    with pytest.raises(UserError, match="no model in"):
        load(tmp_path / "absent")


def test_a_file_that_the_user_added_does_no_harm(linear_folder):
    (linear_folder / "predictions.jsonl").touch()
    assert load(linear_folder).lexicon == starter_lexicon()


def test_a_group_that_was_added_after_training_gets_pre_labels(linear_folder):
    group = Group(slug="martian", name_tr="Marslı", name_en="Martian", spellings=("marslı",))
    records = [Record(text="Marslılar haindir, hepsi defolsun.")]
    assert load(linear_folder).predict(records)[0].groups == []
    [found] = load(linear_folder, Lexicon(groups=(group,))).predict(records)[0].groups
    assert (found.group, found.flagged) == ("martian", True)
