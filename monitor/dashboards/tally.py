"""Counting a selection's articles, findings or stories under each value of a dimension."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from monitor.dashboards.dimensions import UNKNOWN
from monitor.dashboards.facts import Array, State
from monitor.dashboards.figures import Row, Unit, measured, unit_of
from monitor.dashboards.rates import Rate
from monitor.dashboards.selection import Selection
from monitor.dashboards.sieve import Sieve

Axis = str | Callable[[Array], Array]
"""A dimension's name, or a function from article ids to small numbers."""

WITHOUT_BASE = ("category", "pattern")
"""Only hits have these, so each value's base is the whole selection."""
_MANY_VALUED = ("group", *WITHOUT_BASE)


def whole(ids: Array) -> Array:
    """The axis of a total."""
    return np.zeros(len(ids), np.int8)


class _Entries(NamedTuple):
    articles: Array
    codes: Array


def tally(sieve: Sieve, selection: Selection, axis: Axis, unit: Unit) -> Array:
    """For each code, a number of flagged or confirmed things."""
    if unit != "findings":
        codes, copies = _stories(sieve, selection, axis)
        return _sums(codes, copies if unit == "articles" else None)
    articles, codes = _entries(sieve, selection, axis)
    findings = sieve.targets(selection)
    if axis in ("group", "category"):
        return _sums(codes, findings["count"])
    articles, codes, _repeats = distinct(articles, codes)
    return _sums(codes, _sums(findings["article"], findings["count"])[articles])


def _stories(sieve: Sieve, selection: Selection, axis: Axis) -> tuple[Array, Array]:
    """For each story under each code, that code and the number of its articles."""
    articles, codes = _entries(sieve, selection, axis)
    if axis in _MANY_VALUED:
        articles, codes, _repeats = distinct(articles, codes)
    return distinct(sieve.facts.hit_stories[articles], codes)[1:]


def _sums(codes: Array, weights: Array | None) -> Array:
    return np.bincount(codes, weights).astype(int)


def _entries(sieve: Sieve, selection: Selection, axis: Axis) -> _Entries:
    if axis in _MANY_VALUED:
        rows = sieve.patterns(selection) if axis == "pattern" else sieve.targets(selection)
        return _Entries(rows["article"], rows[axis])
    ids = sieve.ids(selection)
    return _Entries(ids, sieve.names.codes(axis, ids) if isinstance(axis, str) else axis(ids))


def distinct(things: Array, codes: Array) -> tuple[Array, Array, Array]:
    """Each pair once, and how often it came."""
    pairs, repeats = np.unique(codes.astype(np.int64) << 32 | things, return_counts=True)
    return pairs & (2**32 - 1), pairs >> 32, repeats


class Tallies:
    """Every figure of a selection, along one axis."""

    def __init__(self, sieve: Sieve, selection: Selection, axis: Axis, unit: Unit) -> None:
        self._unit, self._shared_base = unit, axis in WITHOUT_BASE
        self._numbers = _bases(sieve, selection, whole if self._shared_base else axis)
        self._articles: dict[str, Array] = {}
        self._squares: dict[str, Array] = {}
        has_category = selection.category or axis == "category"
        for measure in ["confirmed"] if has_category else ["confirmed", "flagged"]:
            part, own = measured(selection, measure), unit_of(measure, unit)
            codes, copies = _stories(sieve, part, axis)
            self._articles[measure] = self._numbers[measure] = _sums(codes, copies)
            self._squares[measure] = _sums(codes, copies**2)
            if own != "articles":
                self._numbers[measure] = tally(sieve, part, axis, own)

    def __len__(self) -> int:
        return max(map(len, self._numbers.values()))

    def column(self, measure: str, size: int) -> Array:
        """Its number for each code below `size`. A base that all codes share counts as 0."""
        shared = self._shared_base and measure not in self._articles
        column = np.zeros(size, int)
        if measure in self._numbers and not shared:
            column[: len(self._numbers[measure])] = self._numbers[measure]
        return column

    def present(self, size: int) -> Array:
        """True for the codes that any article has."""
        found = self.column("collected", size) > 0
        for articles in self._articles.values():
            found[np.flatnonzero(articles)] = True
        return found

    def row(self, code: int, key: str, label: str, selection: Selection) -> Row:
        base = 0 if self._shared_base else code
        collected, read, scored = (
            _at(self._numbers[m], base) for m in ("collected", "read", "scored")
        )

        def rate(measure: str, among: int) -> Rate | None:
            # A verdict without a group may be on an article that names one: there is no base.
            if measure not in self._articles or selection.group == UNKNOWN:
                return None
            count, squares = _at(self._articles[measure], code), _at(self._squares[measure], code)
            return Rate.of(count, among, copies=squares / count if count else 1)

        return Row(
            key=key,
            label=label,
            selection=selection,
            unit=self._unit,
            collected=collected,
            read=read,
            scored=scored,
            flagged=_at(self._numbers["flagged"], code) if "flagged" in self._numbers else None,
            confirmed=_at(self._numbers["confirmed"], code),
            flagged_rate=rate("flagged", scored),
            confirmed_rate=rate("confirmed", read),
        )


def _bases(sieve: Sieve, selection: Selection, axis: Axis) -> dict[str, Array]:
    """In one pass, as these are the many: a state's two lowest bits say read and scored."""
    articles, codes = _entries(sieve, measured(selection, "collected"), axis)
    kinds = sieve.facts.articles["state"].take(articles) & (State.READ | State.SCORED).value
    size = (int(codes.max(initial=0)) + 1) * 4
    counted = np.bincount(codes.astype(np.int32, copy=False) * 4 + kinds, minlength=size)
    neither, read, scored, both = counted.reshape(-1, 4).T
    return {
        "collected": neither + read + scored + both,
        "read": read + both,
        "scored": scored + both,
    }


def _at(numbers: Array, code: int) -> int:
    return int(numbers[code]) if code < len(numbers) else 0
