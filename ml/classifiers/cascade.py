"""Which passages deserve the slow reader, and how the two readers' log-odds are joined."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from pydantic import BaseModel, ConfigDict

from ml.classifiers.calibration import Floats
from ml.classifiers.examples import Examples
from ml.classifiers.passages import Passage

_LEFT_OUT = (0.005, 0.1)
"""The share of hateful passages that the slow reader misses, in a short and in a long text."""
_LEAST_GAIN = 0.01


class Cascade(BaseModel):
    """Each reading is a linear function that gives calibrated log-odds: weights, then intercept."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    lowest_gate: float
    highest_gate: float
    alone: tuple[float, ...]
    together: tuple[float, ...]

    @classmethod
    def fit(cls, dev: Examples, quick: Floats, slow: Floats) -> Self | None:
        """None if the slow reader takes less than a hundredth off the loss on `dev`."""
        alone, loss_alone = _regress(dev, quick)
        together, loss_together = _regress(dev, quick, slow)
        if together[1] <= 0 or loss_together > (1 - _LEAST_GAIN) * loss_alone:
            return None
        lowest, highest = np.quantile(
            quick[dev.truth], _LEFT_OUT, weights=dev.weights[dev.truth], method="inverted_cdf"
        )
        return cls(lowest_gate=lowest, highest_gate=highest, alone=alone, together=together)

    def suspects(self, passages: Sequence[Passage], quick: Floats) -> list[int]:
        """The passages to read again. The gate rises in a long article, to bound its cost."""
        gates = np.minimum(
            self.lowest_gate + np.log([p.among for p in passages]), self.highest_gate
        )
        suspect = quick + [passage.prior for passage in passages] >= gates
        return np.flatnonzero(suspect).tolist()

    def join(self, quick: Floats, suspects: list[int], slow: Floats) -> Floats:
        logits = self.alone[0] * quick + self.alone[1]
        logits[suspects] = self.together[0] * quick[suspects] + self.together[1] * slow
        logits[suspects] += self.together[2]
        return logits


def _regress(dev: Examples, *columns: Floats) -> tuple[tuple[float, ...], float]:
    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import log_loss

    # At one scale, the penalty leaves a small dev set with about equal trust in the two.
    scales = np.maximum(np.std(columns, axis=1), 1e-6)
    rows = np.column_stack(columns) / scales
    model = LogisticRegression().fit(rows, dev.truth, dev.weights)
    loss = log_loss(dev.truth, model.predict_proba(rows), sample_weight=dev.weights)
    return (*model.coef_[0] / scales, *model.intercept_), loss
