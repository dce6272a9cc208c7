"""Turning a scorer's log-odds into probabilities, and choosing where to flag."""

from typing import Self

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field

Floats = NDArray[np.float64]


class Calibration(BaseModel):
    """Platt scaling. The slope is positive, so that a poor dev set can't reverse the ranking."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    slope: float = Field(gt=0)
    intercept: float

    @classmethod
    def fit(cls, logits: Floats, truth: NDArray[np.bool_]) -> Self:
        from scipy.optimize import minimize

        # Platt's softened labels and a pull towards a slope of 1 keep a small dev set modest.
        targets = np.where(truth, 1 - 1 / (truth.sum() + 2), 1 / ((~truth).sum() + 2))

        def loss(point: Floats) -> float:
            scaled = np.exp(point[0]) * logits + point[1]
            return float((np.logaddexp(0, scaled) - targets * scaled).sum() + point[0] ** 2 / 4)

        log_slope, intercept = minimize(loss, np.zeros(2), bounds=[(-5, 5), (None, None)]).x
        return cls(slope=np.exp(log_slope), intercept=intercept)

    def __call__(self, logits: Floats) -> Floats:
        return np.exp(-np.logaddexp(0, -(self.slope * logits + self.intercept)))


def best_threshold(probabilities: Floats) -> float:
    """The threshold with the best macro F1 that these calibrated probabilities lead one to expect.

    The F1 that a dev set happens to give jumps about; its expectation has one smooth peak.
    """
    thresholds = np.arange(1, 100) / 100
    flagged = probabilities >= thresholds[:, None]
    expected = sum(
        2 * (chosen @ chance) / (chosen.sum(axis=1) + chance.sum())
        for chosen, chance in ((flagged, probabilities), (~flagged, 1 - probabilities))
    )
    best = thresholds[np.isclose(expected, np.max(expected), rtol=0, atol=1e-12)]
    return float(best[len(best) // 2])
