"""What a database does for search. It knows no Turkish, so both give the same results."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np
from django.db import connection
from numpy.typing import NDArray

Ids = NDArray[np.int64]
"""Article ids, ascending and without repeats."""

Entries = Sequence[tuple[int, str]]

LONGEST_PHRASE = 16


class Store(ABC):
    @abstractmethod
    def create(self) -> None:
        """Make `search_index`, `search_word` and `search_receipt`, unless they are there."""

    @abstractmethod
    def clear(self) -> None: ...

    @abstractmethod
    def learn(self, skeletons: Mapping[str, str]) -> None:
        """Add the words that the vocabulary lacks."""

    @abstractmethod
    def insert(self, entries: Entries) -> None: ...

    @abstractmethod
    def delete(self, entries: Entries) -> None: ...

    @abstractmethod
    def holding(self, ids: Sequence[int]) -> list[int]:
        """Those of the articles that are indexed."""

    @abstractmethod
    def find(self, phrase: Sequence[Collection[str]]) -> Ids:
        """The articles in which a word of each collection follows one of the collection before."""

    @abstractmethod
    def is_empty(self) -> bool: ...

    def renew_receipt(self, old: str, new: str) -> bool:
        """Store the new one in place of the old. False if that is gone."""
        with connection.cursor() as cursor:
            cursor.execute("UPDATE search_receipt SET receipt = %s WHERE receipt = %s", [new, old])
            if cursor.rowcount:
                return True
        run("INSERT INTO search_receipt VALUES (%s)", new)
        return False

    def words_from(self, start: str) -> list[str]:
        """The vocabulary's words whose skeleton begins so."""
        return column(
            "SELECT word FROM search_word WHERE skeleton >= %s AND skeleton < %s",
            start,
            start + "\U0010ffff",
        )


def run(sql: str, *parameters: Any) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)


def column(sql: str, *parameters: Any) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return [value for (value,) in cursor.fetchall()]


def numbers(sql: str, *parameters: Any) -> Ids:
    """The query joins its numbers with commas, as a row for each would take most of the time."""
    [joined] = column(sql, *parameters)
    return distinct(np.fromstring(joined or "", dtype=np.int64, sep=","))


def distinct(values: Ids) -> Ids:
    """`np.unique` goes through a hash table, and takes several times as long."""
    values = np.sort(values)
    return values.compress(np.diff(values, prepend=-1) != 0)
