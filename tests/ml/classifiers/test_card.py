import numpy as np
import pytest
from sklearn import calibration, metrics

from ml.classifiers import GroupScore, Prediction, card
from ml.classifiers.intervals import estimates, lead
from ml.records import Record


def case(hateful, score, groups=(), **fields):
    record = Record(text="a", hateful=bool(hateful), **fields)
    return card.Trial(record, Prediction(score, score >= 0.5, list(groups), []))


@pytest.fixture(scope="module")
def calibrated():
    draw = np.random.default_rng(0)
    scores = draw.random(3000)
    return draw.random(3000) < scores, scores


def test_the_scores_and_the_curve_are_those_of_scikit_learn(calibrated):
    truth, scores = calibrated
    made = card.make_card(list(map(case, truth, scores)))
    macro_f1 = metrics.f1_score(truth, scores >= 0.5, average="macro")
    assert made.overall.scores["macro_f1"].value == pytest.approx(macro_f1)
    assert made.precision_recall[-1].recall == 1
    for point in made.precision_recall:
        flagged = scores >= point.threshold
        assert point.precision == pytest.approx(metrics.precision_score(truth, flagged))
        assert point.recall == pytest.approx(metrics.recall_score(truth, flagged))


def test_calibration_is_that_of_scikit_learn(calibrated):
    bins = card.make_card(list(map(case, *calibrated))).calibration
    assert sum(part.articles for part in bins) == 3000
    shares, means = calibration.calibration_curve(*calibrated, n_bins=card.BINS)
    assert [part.hateful_share for part in bins] == pytest.approx(shares)
    assert [part.mean_score for part in bins] == pytest.approx(means)


def test_the_worst_mistakes_come_first():
    scores = {1: (True, 0.4), 2: (True, 0.1), 3: (True, 0.9), 4: (False, 0.6), 5: (False, 0.8)}
    made = card.make_card([case(*labelled, id=key) for key, labelled in scores.items()])
    assert [mistake.id for mistake in made.missed] == [2, 1]
    assert [mistake.id for mistake in made.false_alarms] == [5, 4]


def test_flagging_the_wrong_group_is_a_miss_for_one_and_a_false_alarm_for_the_other():
    flags = [GroupScore("greek", 0.9, True)]
    groups = card.make_card([case(True, 0.9, flags, findings=[{"group": "rum"}])]).groups
    assert groups["rum"].scores["recall"].value == 0
    assert groups["greek"].scores["false_alarms"].value == 1


def test_five_hits_out_of_five_are_no_certainty():
    recall = estimates([True] * 5, [True] * 5)["recall"]
    assert (recall.value, recall.high) == (1, 1)
    assert recall.low == pytest.approx(0.62, abs=0.01)  # Jeffreys' interval


def test_the_interval_of_macro_f1_covers_the_truth():
    cells, draw = np.array([0.85, 0.05, 0.03, 0.07]), np.random.default_rng(0)
    true_value = (0.14 / 0.22 + 1.7 / 1.78) / 2
    covered = 0
    for _ in range(100):
        sample = draw.choice(4, size=200, p=cells)
        found = estimates(sample // 2, sample % 2)["macro_f1"]
        covered += found.low <= true_value <= found.high
    assert 90 <= covered < 100


def test_a_lead_is_paired_so_that_shared_mistakes_add_no_doubt(calibrated):
    truth, scores = calibrated
    alone = estimates(truth, scores >= 0.5)["macro_f1"]
    same = lead(truth, scores >= 0.5, scores >= 0.5)
    assert same.value == 0
    assert same.high - same.low < (alone.high - alone.low) / 5
    assert lead(truth, scores >= 0.5, scores >= 0.9).low > 0
