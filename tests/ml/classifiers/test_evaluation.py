import numpy as np
import pytest
from sklearn import metrics

from ml.classifiers import PatternModel, Prediction, evaluate
from ml.classifiers.calibration import Calibration, best_threshold
from ml.classifiers.evaluation import compare
from ml.lexicon import starter_lexicon
from ml.records import Record
from ml.text import Span


def scored(truth, scores):
    predictions = [Prediction(score, score >= 0.5, [], []) for score in scores]
    return compare(predictions, [Record(text="a", hateful=label) for label in truth])


def test_scores_are_those_of_scikit_learn():
    draw = np.random.default_rng(0)
    chances = draw.random(200)
    truth = draw.random(200) < chances**2
    scores = scored(truth, chances)
    assert scores.macro_f1 == pytest.approx(
        metrics.f1_score(truth, chances >= 0.5, average="macro")
    )
    assert scores.precision == pytest.approx(metrics.precision_score(truth, chances >= 0.5))
    assert scores.recall == pytest.approx(metrics.recall_score(truth, chances >= 0.5))
    assert scores.brier == pytest.approx(metrics.brier_score_loss(truth, chances))


def test_reading_at_95_recall_may_miss_one_in_twenty():
    scores = scored([True] * 20 + [False] * 4, [0.0] + [0.6] * 19 + [0.1, 0.2, 0.3, 0.7])
    assert scores.passed_on_at_95_recall == 0.25


def test_what_is_undefined_is_none():
    scores = scored([False, False], [0.1, 0.2])
    assert (scores.macro_f1, scores.precision, scores.recall, scores.roc_auc) == (None,) * 4
    assert scores.accuracy == 1


def test_records_without_a_label_are_not_counted():
    scores = evaluate(PatternModel(starter_lexicon()), [Record(text="a")])
    assert scores.model_dump(exclude_none=True) == {"n": 0, "positives": 0}


def test_only_the_first_evidence_counts():
    record = Record(text="a" * 10, hateful=True, spans=[(5, 10)])
    hit, miss = Span(4, 6), Span(0, 5)
    predictions = [Prediction(1, True, [], evidence) for evidence in ([hit], [miss, hit])]
    assert compare(predictions, [record] * 2).evidence_overlap == 0.5


def test_calibration_recovers_the_true_chances():
    draw = np.random.default_rng(0)
    logits = draw.normal(0, 4, 5000)
    chances = 1 / (1 + np.exp(2 - logits / 2))
    calibration = Calibration.fit(logits, draw.random(5000) < chances)
    assert calibration(logits) == pytest.approx(chances, abs=0.03)


def test_a_misleading_dev_set_cannot_reverse_the_ranking():
    logits = np.array([-2.0, -1.0, 1.0, 2.0])
    chances = Calibration.fit(logits, logits < 0)(logits)
    assert (np.diff(chances) > 0).all()


def test_the_threshold_lies_midway_between_separate_classes():
    assert best_threshold(np.array([0.1] * 10 + [0.9] * 5)) == pytest.approx(0.5, abs=0.02)


def test_a_rare_class_lowers_the_threshold():
    assert 0.01 < best_threshold(np.array([0.01] * 95 + [0.3] * 5)) <= 0.3
