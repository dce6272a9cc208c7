"""How far a score may be from the truth, given how few articles it was measured on.

Intervals come from Jeffreys' posterior for the confusion matrix. A bootstrap would call five hits
out of five a certainty.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Self

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict

from ml.classifiers.calibration import Floats

DRAWS = 20_000
TAILS = (0.025, 0.975)


def _f1(cells: Floats) -> Floats:
    return np.asarray(2 * cells[1, 1] / (2 * cells[1, 1] + cells[0, 1] + cells[1, 0]))


# Each takes a confusion matrix, indexed by the truth and then by the flag.
_MEASURES: Mapping[str, Callable[[Floats], Floats]] = {
    "macro_f1": lambda cells: (_f1(cells) + _f1(cells[::-1, ::-1])) / 2,
    "f1": _f1,
    "precision": lambda cells: cells[1, 1] / (cells[1, 1] + cells[0, 1]),
    "recall": lambda cells: cells[1, 1] / (cells[1, 1] + cells[1, 0]),
    "false_alarms": lambda cells: cells[0, 1] / (cells[0, 1] + cells[0, 0]),
}


class Estimate(BaseModel):
    """A measured value, with its 95% interval."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    value: float
    low: float
    high: float

    @classmethod
    def of(cls, measure: Callable[[Floats], Floats], counts: Floats, draws: Floats) -> Self | None:
        with np.errstate(invalid="ignore"):
            value = float(measure(counts))
        if np.isnan(value):
            return None
        low, high = np.quantile(measure(draws), TAILS)
        return cls(value=value, low=min(low, value), high=max(high, value))


def estimates(truth: Sequence[bool], flagged: Sequence[bool]) -> dict[str, Estimate | None]:
    """Macro F1, F1, precision, recall and the share of harmless articles that were flagged."""
    counts, draws = _table(truth, flagged)
    return {name: Estimate.of(measure, counts, draws) for name, measure in _MEASURES.items()}


def lead(truth: Sequence[bool], ours: Sequence[bool], theirs: Sequence[bool]) -> Estimate | None:
    """By how much one model's macro F1 is above another's, on the same articles."""
    macro_f1 = _MEASURES["macro_f1"]
    return Estimate.of(
        lambda cells: macro_f1(cells.sum(axis=2)) - macro_f1(cells.sum(axis=1)),
        *_table(truth, ours, theirs),
    )


def _table(*columns: Sequence[bool]) -> tuple[Floats, Floats]:
    """The counts of each combination, and likely true shares of them along a last axis."""
    counts = np.zeros((2,) * len(columns))
    indices: list[NDArray[np.int_]] = [np.array(column, dtype=int) for column in columns]
    np.add.at(counts, tuple(indices), 1)
    draws = np.random.default_rng(0).dirichlet(counts.ravel() + 2 / counts.size, DRAWS)
    return counts, draws.T.reshape(*counts.shape, DRAWS)
