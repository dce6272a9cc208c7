import shutil

import pytest

from ml.classifiers import train
from ml.lexicon import starter_lexicon
from tests.ml.invented import articles


@pytest.fixture(scope="session")
def linear_original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("linear")
    train("linear", articles(45), articles(15, seed=1), folder, lexicon=starter_lexicon())
    return folder


@pytest.fixture
def linear_folder(linear_original, tmp_path):
    """A trained model that a test may damage."""
    return shutil.copytree(linear_original, tmp_path / "model")
