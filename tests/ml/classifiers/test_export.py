import numpy as np
import pytest

from ml.classifiers.checkpoints import fetch
from ml.classifiers.graph import Graph
from ml.messages import no_progress
from ml.neural.export import to_onnx
from ml.neural.loop import logits
from tests.checkpoints import tiny_checkpoint

TEXTS = ["a", "bugün hava çok güzel", "yarın kar yağacak, okullar tatil!" * 9]


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    folder = tiny_checkpoint(tmp_path_factory.mktemp("checkpoint"))
    checkpoint = fetch(str(folder), 0, no_progress, features=2)
    return checkpoint, Graph(to_onnx(checkpoint.network, checkpoint.useful_tokens([])))


def samples(checkpoint, texts, features=(0.0, 0.0)):
    return [{"tokens": checkpoint.tokenizer.encode(t).ids, "features": features} for t in texts]


def test_the_graph_scores_as_the_network_does_at_any_length(exported):
    checkpoint, graph = exported
    given = [*samples(checkpoint, TEXTS), *samples(checkpoint, TEXTS, (3.0, 1.0))]
    exact = logits(checkpoint.network, given)
    assert np.abs(graph.logits(given) - exact).max() < np.ptp(exact) / 10
    assert np.abs(exact[:3] - exact[3:]).min() > 0.01


def test_letters_of_other_alphabets_read_as_unknown_unless_training_used_them(exported):
    checkpoint, graph = exported
    foreign = checkpoint.tokenizer.token_to_id("ж")
    assert foreign not in checkpoint.useful_tokens([])
    assert foreign in checkpoint.useful_tokens([[foreign]])
    dropped, unknown = graph.logits(samples(checkpoint, ["ж", "☃"]))
    assert dropped == unknown
