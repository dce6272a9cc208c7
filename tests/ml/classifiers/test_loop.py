import numpy as np
import pytest
import torch

from ml.messages import UserError, no_progress
from ml.neural.loop import Dataset, Schedule, device_of, fit, logits

TRUTH = np.arange(64) % 2 == 0
SAMPLES = [{"tokens": [0] * (1 + n % 8), "x": 1.0 if TRUTH[n] else -1.0} for n in range(64)]
TRAIN = Dataset(SAMPLES, TRUTH, np.ones(64))
SCHEDULE = Schedule(epochs=40, batch_size=8, learning_rate=0.01)


class Slope(torch.nn.Module):
    def __init__(self, start=0.0):
        super().__init__()
        self.slope = torch.nn.Parameter(torch.tensor(start))
        self.lengths, self.curve = [], []

    def forward(self, samples):
        if self.training:
            self.lengths.append({len(sample["tokens"]) for sample in samples})
        rows = [(sample["x"], sample.get("offset", 0.0)) for sample in samples]
        x, offset = torch.tensor(rows, device=self.slope.device).T
        return self.slope * x + offset


def trained(dev, start=0.0):
    network = Slope(start)
    fit(network, TRAIN, dev, SCHEDULE, 0, no_progress, lambda *point: network.curve.append(point))
    return network


def test_training_runs_to_the_end_while_dev_gets_no_worse():
    network = trained(TRAIN)
    assert len(network.lengths) == 320
    assert ((logits(network, SAMPLES) > 0) == TRUTH).all()


def test_training_stops_early_and_returns_to_its_best_when_dev_worsens():
    # These rank right until the slope passes 0.4, which it does between the first two checks.
    samples = [{"tokens": [0], "x": -1.0, "offset": 0.8}, {"tokens": [0], "x": 1.0}]
    network = trained(Dataset(samples, np.array([True, False]), np.ones(2)))
    assert len(network.lengths) == 160
    assert 0 < network.slope < 0.4


def test_the_curve_falls_and_has_the_loss_on_dev_at_each_check():
    steps, totals, train, dev = zip(*trained(TRAIN).curve, strict=True)
    assert list(steps) == sorted(set(steps))
    assert steps[-1] == totals[0] == 320
    assert train[-1] < train[0] / 2
    assert 6 == sum(loss is not None for loss in dev) < len(steps) <= 50


def test_a_batch_holds_samples_of_one_length():
    assert all(len(lengths) == 1 for lengths in trained(TRAIN).lengths)


def test_a_network_that_diverges_is_not_kept():
    with pytest.raises(UserError, match="--learning-rate"):
        trained(TRAIN, start=float("nan"))


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
def test_training_uses_the_gpu():
    assert device_of(trained(TRAIN)).type == "cuda"
