"""How far two coders agree on a question of yes or no, by four measures.

Intervals come from Jeffreys' posterior for the table. The textbook interval for kappa has no
width when two coders agree on their only three hateful articles, which at 2% is the usual case.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrPromise

from ml.classifiers.calibration import Floats
from ml.classifiers.intervals import Estimate

DRAWS = 10_000
FEW = 20
"""With fewer articles that anyone found hateful, a figure is marked as rough."""


class Table(NamedTuple):
    """Articles by who said yes."""

    both: int
    first_only: int
    second_only: int
    neither: int

    @property
    def n(self) -> int:
        return sum(self)

    @property
    def is_rough(self) -> bool:
        return self.n - self.neither < FEW

    def estimate(self, formula: Callable[[Floats], Floats]) -> Estimate | None:
        """None where the formula, which takes the four cells, divides nought by nought."""
        return Estimate.of(formula, np.array(self, float), _draws(self)) if self.n else None


class Coefficient(NamedTuple):
    name: StrPromise
    formula: Callable[[Floats], Floats]
    meaning: StrPromise
    undefined: StrPromise | None = None
    """Why it can lack a value although there are articles."""


class Figure(NamedTuple):
    coefficient: Coefficient
    estimate: Estimate | None
    why_undefined: str


@lru_cache(maxsize=1)
def _draws(table: Table) -> Floats:
    """Tables of the same size that the true shares may well be. The seed keeps pages steady."""
    shares = np.random.default_rng(0).dirichlet(np.add(table, 0.5), DRAWS)
    return np.ascontiguousarray(shares.T * table.n)


def _observed(cells: Floats) -> Floats:
    both, _first, _second, neither = cells
    return np.asarray((both + neither) / cells.sum(axis=0))


def _kappa(cells: Floats) -> Floats:
    both, first, second, neither = cells
    apart_by_chance = (both + first) * (first + neither) + (both + second) * (second + neither)
    return np.asarray(2 * (both * neither - first * second) / apart_by_chance)


def _positive(cells: Floats) -> Floats:
    both, first, second, _neither = cells
    return np.asarray(2 * both / (2 * both + first + second))


def _mixed(cells: Floats) -> Floats:
    """The chance that two votes, drawn from those of both coders, differ."""
    both, first, second, _neither = cells
    yes = (2 * both + first + second) / (2 * cells.sum(axis=0))
    return np.asarray(2 * yes * (1 - yes))


def _ac1(cells: Floats) -> Floats:
    return (_observed(cells) - _mixed(cells)) / (1 - _mixed(cells))


def _alpha(cells: Floats) -> Floats:
    votes = 2 * cells.sum(axis=0)
    return np.asarray(1 - (1 - _observed(cells)) / _mixed(cells) * (votes - 1) / votes)


_NO_PAIRS = _("Undefined, because no article has two votes of hateful or not yet.")
_ALL_ALIKE = _("Undefined, because every vote is the same: chance explains it all.")

COEFFICIENTS = {
    "cohen_kappa": Coefficient(
        _("Cohen's kappa"),
        _kappa,
        _("1 is full agreement and 0 is chance; where hate is rare, a few disputes pull it down."),
        _ALL_ALIKE,
    ),
    "positive_agreement": Coefficient(
        _("Positive agreement"),
        _positive,
        _("When one coder finds an article hateful, this is how often the other does too."),
        _("Undefined, because nobody found any of these articles hateful."),
    ),
    "gwet_ac1": Coefficient(
        _("Gwet's AC1"),
        _ac1,
        _("It credits agreement on harmless articles, so it stays near 1 where hate is rare."),
    ),
    "krippendorff_alpha": Coefficient(
        _("Krippendorff's alpha"),
        _alpha,
        _("Read it like kappa; it suits coders who change from one article to the next."),
        _ALL_ALIKE,
    ),
    "observed": Coefficient(
        _("Same answer"),
        _observed,
        _("When few articles are hateful, this is high even by chance."),
    ),
}


def figures(table: Table) -> dict[str, Figure]:
    found = {}
    for key, coefficient in COEFFICIENTS.items():
        estimate = table.estimate(coefficient.formula)
        why = coefficient.undefined if table.n else _NO_PAIRS
        found[key] = Figure(coefficient, estimate, "" if estimate else str(why))
    return found
