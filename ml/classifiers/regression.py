"""Logistic regression on n-grams."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

_C = 6.0
_SMOOTHING = 0.1


def regress(
    features: sparse.csr_array, truth: NDArray[np.bool_], weights: NDArray[np.float64]
) -> NDArray[np.float64]:
    """A coefficient for each column, and then the intercept. The two classes weigh the same.

    Columns are scaled by how unevenly the classes use them (Wang and Manning, 2012), so that
    the penalty falls lightly on telling n-grams.
    """
    from sklearn.linear_model import LogisticRegression

    if not features.shape[1] or truth.all() or not truth.any():
        return np.zeros(features.shape[1] + 1)
    hateful, harmless = (_SMOOTHING + (weights * side) @ features for side in (truth, ~truth))
    scale = np.sqrt(np.abs(np.log(hateful / hateful.sum()) - np.log(harmless / harmless.sum())))
    share = weights[truth].sum() / weights.sum()
    model = LogisticRegression(C=_C, solver="liblinear", dual=True, max_iter=1000, random_state=0)
    model.fit(
        features @ sparse.diags_array(scale), truth, weights / np.where(truth, share, 1 - share) / 2
    )
    return np.append(model.coef_[0] * scale, model.intercept_)


def log_odds(features: sparse.csr_array, coefficients: NDArray[np.float64]) -> NDArray[np.float64]:
    """Apply what `regress` found."""
    return np.asarray(features @ coefficients[:-1] + coefficients[-1])
