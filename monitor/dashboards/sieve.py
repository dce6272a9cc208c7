"""Applying a selection's filters to the facts."""

from collections.abc import Callable, Iterator
from datetime import date
from typing import TYPE_CHECKING

import numpy as np

from crawler.search import matching
from monitor.dashboards.dimensions import UNKNOWN, Names
from monitor.dashboards.facts import Array, Columns, State
from monitor.dashboards.keeping import current_facts

if TYPE_CHECKING:
    from monitor.dashboards.selection import Selection

__all__ = ["UNKNOWN", "Sieve"]

Test = Callable[[Array], Array]
"""Which of these articles pass."""

SINGLE_VALUED = ("outlet", "scope", "city", "type", "author")
_TARGETS = {"flagged": "suspected", "confirmed": "findings"}
_ID_BITS = 40


class Sieve:
    """The archive as it is when this is made. All that one sieve says agrees with itself."""

    def __init__(self) -> None:
        self.facts = current_facts()
        self.names = Names(self.facts)
        self._found: dict[Selection, Array] = {}
        self._hits: dict[str, Array] = {}

    def ids(self, selection: "Selection") -> Array:
        """In rising order."""
        if selection not in self._found:
            ids = self.facts.having(State[selection.measure.upper()])
            for passes in self._tests(selection):
                ids = ids.compress(passes(ids))
            self._found[selection] = ids
        return self._found[selection]

    def newest_first(self, ids: Array) -> list[int]:
        keys = np.sort(self.facts.articles["day"][ids].astype(np.int64) << _ID_BITS | ids)
        ordered: list[int] = (keys[::-1] & (2**_ID_BITS - 1)).tolist()
        return ordered

    def targets(self, selection: "Selection") -> Columns:
        """The groups that its articles count under. For confirmed ones, these are the findings."""
        rows = self._links(_TARGETS.get(selection.measure, "about"), selection)
        if selection.pattern:
            uses = self._links("patterns", selection)
            against = np.isin(_pairs(rows), _pairs(uses))
            rows = _where(rows, against | (rows["group"] == 0))
        return self._of(selection, rows)

    def patterns(self, selection: "Selection") -> Columns:
        """The patterns in its articles. With a group, only those against it."""
        return self._of(selection, self._links("patterns", selection))

    def _of(self, selection: "Selection", rows: Columns) -> Columns:
        ids = self.ids(selection)
        if len(ids) == len(self.facts.having(State.COLLECTED)):
            return rows
        return _where(rows, self.facts.mask(ids)[rows["article"]])

    def _links(self, table: str, selection: "Selection") -> Columns:
        rows = self.facts.links[table]
        for name in ("group", "category", "pattern"):
            key = getattr(selection, name)
            # Every pattern has a group, though the verdict on its article may have none.
            if key and name in rows and (table, key) != ("patterns", UNKNOWN):
                rows = _where(rows, rows[name] == self.names.code(name, key))
        return rows

    def _tests(self, selection: "Selection") -> Iterator[Test]:
        if selection.group:
            yield self._linked(_TARGETS.get(selection.measure, "about"), selection)
        if selection.category:
            yield self._linked("findings", selection)
        if selection.pattern:
            yield self._linked("patterns", selection)
        if selection.q:
            yield self._matching(selection.q).take
        yield from self._column_tests(selection)
        for name in SINGLE_VALUED:
            if key := getattr(selection, name):
                yield self._equal(name, self.names.code(name, key))

    def _column_tests(self, selection: "Selection") -> Iterator[Test]:
        days, states, stories = (self.facts.articles[name] for name in ("day", "state", "story"))
        if selection.since or selection.until:
            first = (selection.since or date.min).toordinal()
            last = (selection.until or date.max).toordinal()
            yield lambda ids: ((own := days[ids]) >= first) & (own <= last)
        if selection.undated:
            yield lambda ids: days[ids] == 0
        if selection.sample:
            yield lambda ids: states[ids] & State.SAMPLED.value != 0
        if selection.story:
            story = stories[selection.story] if selection.story < len(stories) else 0
            yield lambda ids: stories[ids] == story

    def _equal(self, dimension: str, code: int) -> Test:
        return lambda ids: self.names.codes(dimension, ids) == code

    def _linked(self, table: str, selection: "Selection") -> Test:
        return self.facts.mask(self._links(table, selection)["article"]).take

    def _matching(self, query: str) -> Array:
        if query not in self._hits:
            self._hits[query] = self.facts.mask(np.asarray(matching(query), np.intp))
        return self._hits[query]


def _where(rows: Columns, chosen: Array) -> Columns:
    places = np.flatnonzero(chosen)
    return {name: column[places] for name, column in rows.items()}


def _pairs(rows: Columns) -> Array:
    pairs: Array = rows["group"] << _ID_BITS | rows["article"]
    return pairs
