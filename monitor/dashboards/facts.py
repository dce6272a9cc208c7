"""All that is counted about every article, as arrays: a filter is a look-up, a table a bincount.

SQL's GROUP BY takes longer than a page may, and stored totals can't serve combined filters.
"""

from dataclasses import dataclass, field
from enum import IntFlag
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ml.text import fold

Array = NDArray[Any]
Columns = dict[str, Array]
"""A table of equally long arrays. In each, 0 stands for unknown."""


class State(IntFlag):
    READ = 1
    SCORED = 2
    COLLECTED = 4
    FLAGGED = 8
    CONFIRMED = 16
    AWAITING = 32
    SAMPLED = 64
    PICKED = 128
    """Read by an analyst who chose it, before the desk had handed it to anyone."""


ARTICLE_COLUMNS = {
    "state": np.uint8,
    "day": np.int32,
    "outlet": np.int32,
    "scope": np.int8,
    "type": np.int32,
    "author": np.int32,
    "story": np.int64,
    "searched": np.int32,
}
"""`searched` is the lexicon with which the article was searched for patterns."""
LINK_COLUMNS = {
    "about": ("article", "group"),
    "suspected": ("article", "group"),
    "findings": ("article", "group", "category", "count"),
    "patterns": ("article", "group", "pattern"),
}
"""`about` has every article, `suspected` every flagged one and `findings` every confirmed one.

Those without a group have a row with group 0. In `findings`, `count` is 0 for a bare verdict.
"""


class Vocabulary:
    """Numbers for free texts, such as authors. Case makes no difference, and "-" is none."""

    def __init__(self, words: list[str] | None = None) -> None:
        self.words = list(words or [""])
        self._codes = {"-": 0} | {_key(word): code for code, word in enumerate(self.words)}

    def find(self, word: str) -> int | None:
        return self._codes.get(_key(word))

    def add(self, word: str) -> int:
        """Words are only ever added, so older facts can go on sharing the vocabulary."""
        code = self._codes.setdefault(_key(word), len(self.words))
        if code == len(self.words):
            self.words.append(word)
        return code


def _key(word: str) -> str:
    return fold(word).replace("ı", "i")  # an ASCII keyboard writes ALI for Ali


def _vocabularies() -> dict[str, Vocabulary]:
    return {name: Vocabulary() for name in ("scope", "type", "author", "pattern", "searched")}


def _no_articles() -> Columns:
    return {name: np.zeros(1, kind) for name, kind in ARTICLE_COLUMNS.items()}


def _no_links() -> dict[str, Columns]:
    return {
        table: {name: np.zeros(0, np.intp) for name in names}
        for table, names in LINK_COLUMNS.items()
    }


@dataclass(frozen=True, eq=False)
class Facts:
    """The archive at one moment. Its arrays never change, so threads share them freely."""

    articles: Columns = field(default_factory=_no_articles)
    """Indexed by article id. Where there is no article, the state is 0."""
    links: dict[str, Columns] = field(default_factory=_no_links)
    vocabularies: dict[str, Vocabulary] = field(default_factory=_vocabularies)
    _by_state: dict[State, Array] = field(default_factory=dict, init=False)

    def __len__(self) -> int:
        return len(self.articles["state"])

    def having(self, state: State) -> Array:
        """Their ids, in rising order."""
        if state not in self._by_state:
            self._by_state[state] = np.flatnonzero(self.articles["state"] & state.value != 0)
        return self._by_state[state]

    @cached_property
    def hit_stories(self) -> Array:
        """By article id, a small number for the story of each flagged or confirmed article."""
        hits, stories = self.having(State.FLAGGED | State.CONFIRMED), np.zeros(len(self), np.int32)
        stories[hits] = np.unique(self.articles["story"][hits], return_inverse=True)[1]
        return stories

    def mask(self, ids: Array) -> Array:
        """True at these ids. Those of articles that are newer than the facts are left out."""
        mask = np.zeros(len(self), bool)
        mask[ids[ids < len(self)]] = True
        return mask

    def replacing(self, stale: Array, articles: Columns, links: dict[str, Columns]) -> Self:
        """Without the stale ids, and with these rows. `articles` has a column "id".

        A vote changes little, so every array that stays the same is shared and not copied.
        """
        ids = articles["id"]
        size = max(len(self), ids.max(initial=0) + 1)
        same_articles = size == len(self) and np.array_equal(np.sort(ids), stale)
        columns = {}
        for name, old in self.articles.items():
            if same_articles and np.array_equal(old[ids], articles[name]):
                columns[name] = old
                continue
            columns[name] = new = np.pad(old, (0, size - len(old)))
            new[stale[stale < size]] = 0
            new[ids] = articles[name]
        gone = self.mask(stale)
        tables = {name: _relinked(rows, gone, links[name]) for name, rows in self.links.items()}
        return type(self)(columns, tables, self.vocabularies)


def _relinked(rows: Columns, gone: Array, fresh: Columns) -> Columns:
    dropped = gone.take(rows["article"])
    places = np.flatnonzero(dropped)
    if all(np.array_equal(column[places], fresh[name]) for name, column in rows.items()):
        return rows
    return {name: np.concatenate([column[~dropped], fresh[name]]) for name, column in rows.items()}
