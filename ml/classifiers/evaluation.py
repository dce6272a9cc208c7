"""How well predictions match people's labels."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict

from ml.classifiers.prediction import Prediction, Predictor
from ml.messages import Progress, no_progress
from ml.records import Record


class Scores(BaseModel):
    """Precision, recall and F1 are those of the hateful class. What is undefined is None."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    n: int
    positives: int
    macro_f1: float | None = None
    precision: float | None = None
    recall: float | None = None
    f1: float | None = None
    accuracy: float | None = None
    roc_auc: float | None = None
    average_precision: float | None = None
    brier: float | None = None
    passed_on_at_95_recall: float | None = None
    """The share of harmless articles that must be read to find 95% of the hateful ones."""
    evidence_overlap: float | None = None
    """Of the true positives with marked passages, the share whose first evidence meets one."""


def evaluate(
    classifier: Predictor, records: Sequence[Record], progress: Progress = no_progress
) -> Scores:
    """Score a model on those of the records that have a label."""
    labelled = [record for record in records if record.hateful is not None]
    return compare(classifier.predict(labelled, progress), labelled)


def compare(predictions: Sequence[Prediction], records: Sequence[Record]) -> Scores:
    """Score predictions against the labels of their records."""
    truth = np.array([record.hateful for record in records], dtype=bool)
    flagged = np.array([prediction.hateful for prediction in predictions], dtype=bool)
    scores = np.array([prediction.score for prediction in predictions])
    hits = (truth & flagged).sum()
    f1, other_f1 = _f1(truth, flagged), _f1(~truth, ~flagged)
    located = [
        _points_at_passage(prediction, record)
        for prediction, record in zip(predictions, records, strict=True)
        if prediction.hateful and record.hateful and record.passages
    ]
    return Scores(
        n=len(records),
        positives=int(truth.sum()),
        macro_f1=None if f1 is None or other_f1 is None else (f1 + other_f1) / 2,
        precision=_share(hits, flagged.sum()),
        recall=_share(hits, truth.sum()),
        f1=f1,
        accuracy=_share((truth == flagged).sum(), len(records)),
        brier=_share(((scores - truth) ** 2).sum(), len(records)),
        evidence_overlap=_share(sum(located), len(located)),
        **(_ranking(truth, scores) if truth.any() and not truth.all() else {}),
    )


def _ranking(truth: NDArray[np.bool_], scores: NDArray[np.float64]) -> dict[str, float]:
    from sklearn.metrics import average_precision_score, roc_auc_score

    bar = np.sort(scores[truth])[-math.ceil(0.95 * truth.sum())]
    return {
        "roc_auc": roc_auc_score(truth, scores),
        "average_precision": average_precision_score(truth, scores),
        "passed_on_at_95_recall": float((scores[~truth] >= bar).mean()),
    }


def _points_at_passage(prediction: Prediction, record: Record) -> bool:
    return any(
        first.start < marked.end and marked.start < first.end
        for first in prediction.evidence[:1]
        for marked in record.passages
    )


def _f1(truth: NDArray[np.bool_], flagged: NDArray[np.bool_]) -> float | None:
    return _share(2 * (truth & flagged).sum(), truth.sum() + flagged.sum())


def _share(part: float, whole: float) -> float | None:
    return float(part / whole) if whole else None
