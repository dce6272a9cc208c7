"""What a model's card says of its results on the test articles."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from pydantic import BaseModel

from ml.classifiers.intervals import Estimate, estimates
from ml.classifiers.prediction import Prediction
from ml.records import Record

CURVE_POINTS = 20
BINS = 10
MISTAKES = 10


class Trial(NamedTuple):
    """A labelled article, and what the model made of it."""

    record: Record
    prediction: Prediction


class Results(BaseModel):
    articles: int
    hateful: int
    scores: dict[str, Estimate | None]


class OperatingPoint(BaseModel):
    threshold: float
    precision: float
    recall: float


class Bin(BaseModel):
    """Articles of about the same score. In a calibrated model, that share of them is hateful."""

    articles: int
    mean_score: float
    hateful_share: float


class Mistake(BaseModel):
    id: int | str | None
    score: float


class Card(BaseModel):
    overall: Results
    groups: dict[str, Results]
    precision_recall: list[OperatingPoint]
    calibration: list[Bin]
    missed: list[Mistake]
    false_alarms: list[Mistake]


def make_card(tested: Sequence[Trial]) -> Card:
    ranked = sorted(tested, key=lambda case: case.prediction.score)
    by_group: dict[str, list[tuple[bool, bool]]] = defaultdict(list)
    for case in tested:
        for group, hateful, flagged in _group_verdicts(case):
            by_group[group].append((hateful, flagged))
    return Card(
        overall=results(tested),
        groups={group: results_of(pairs) for group, pairs in by_group.items()},
        precision_recall=_precision_recall(ranked),
        calibration=_calibration(ranked),
        missed=_mistakes(ranked, hateful=True),
        false_alarms=_mistakes(ranked[::-1], hateful=False),
    )


def results(tested: Sequence[Trial]) -> Results:
    return results_of([(bool(record.hateful), prediction.hateful) for record, prediction in tested])


def results_of(pairs: Sequence[tuple[bool, bool]]) -> Results:
    """Each pair says whether an article is hateful, and whether it was flagged."""
    truth, flagged = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
    return Results(articles=len(pairs), hateful=sum(truth), scores=estimates(truth, flagged))


def _group_verdicts(case: Trial) -> Iterator[tuple[str, bool, bool]]:
    """Where no finding names the target of a hateful article, each group that it names counts."""
    flags = {scored.group: scored.flagged for scored in case.prediction.groups}
    targets = {finding.group for finding in case.record.findings if finding.group} or set(flags)
    for group in sorted(targets | set(flags)):
        yield group, bool(case.record.hateful) and group in targets, flags.get(group, False)


def _precision_recall(ranked: Sequence[Trial]) -> list[OperatingPoint]:
    """The highest threshold that reaches each twentieth of the hateful articles."""
    scores = np.array([case.prediction.score for case in ranked])
    hateful = scores[[bool(case.record.hateful) for case in ranked]]
    if not hateful.size:
        return []
    steps = np.arange(CURVE_POINTS) * hateful.size // CURVE_POINTS
    return [
        OperatingPoint(
            threshold=threshold,
            precision=(hateful >= threshold).sum() / (scores >= threshold).sum(),
            recall=(hateful >= threshold).mean(),
        )
        for threshold in np.unique(hateful[steps])[::-1]
    ]


def _calibration(ranked: Sequence[Trial]) -> list[Bin]:
    bins: dict[int, list[Trial]] = defaultdict(list)
    for case in ranked:
        bins[min(int(case.prediction.score * BINS), BINS - 1)].append(case)
    return [
        Bin(
            articles=len(cases),
            mean_score=sum(case.prediction.score for case in cases) / len(cases),
            hateful_share=sum(bool(case.record.hateful) for case in cases) / len(cases),
        )
        for cases in bins.values()
    ]


def _mistakes(worst_first: Sequence[Trial], *, hateful: bool) -> list[Mistake]:
    return [
        Mistake(id=record.id, score=prediction.score)
        for record, prediction in worst_first
        if record.hateful == hateful != prediction.hateful
    ][:MISTAKES]
