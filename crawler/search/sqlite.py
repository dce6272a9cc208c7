"""The index in SQLite: a contentless FTS5 table."""

import json
from collections.abc import Collection, Mapping, Sequence

import numpy as np
from django.db import connection

from crawler.search.store import Entries, Ids, Store, column, distinct, numbers, run

_TABLES = [
    # This tokenizer splits at our spaces, and leaves every letter beyond ASCII as it is.
    """CREATE VIRTUAL TABLE IF NOT EXISTS search_index
       USING fts5(words, content='', tokenize="ascii tokenchars ''''")""",
    "CREATE VIRTUAL TABLE IF NOT EXISTS search_place USING fts5vocab(search_index, instance)",
    """CREATE TABLE IF NOT EXISTS search_word
       (skeleton TEXT, word TEXT, PRIMARY KEY (skeleton, word)) WITHOUT ROWID""",
    "CREATE TABLE IF NOT EXISTS search_receipt (receipt TEXT PRIMARY KEY) WITHOUT ROWID",
]
_POSITION_BITS = 28


class SQLite(Store):
    def create(self) -> None:
        for statement in _TABLES:
            run(statement)

    def clear(self) -> None:
        run("INSERT INTO search_index (search_index) VALUES ('delete-all')")
        run("DELETE FROM search_word")
        run("DELETE FROM search_receipt")

    def learn(self, skeletons: Mapping[str, str]) -> None:
        run(
            "INSERT OR IGNORE INTO search_word SELECT value, key FROM json_each(%s)",
            json.dumps(skeletons, ensure_ascii=False),
        )

    def insert(self, entries: Entries) -> None:
        with connection.cursor() as cursor:
            cursor.executemany("INSERT INTO search_index (rowid, words) VALUES (%s, %s)", entries)

    def delete(self, entries: Entries) -> None:
        with connection.cursor() as cursor:
            cursor.executemany(
                "INSERT INTO search_index (search_index, rowid, words) VALUES ('delete', %s, %s)",
                entries,
            )

    def holding(self, ids: Sequence[int]) -> list[int]:
        return column(
            "SELECT id FROM search_index_docsize WHERE id IN (SELECT value FROM json_each(%s))",
            json.dumps([int(pk) for pk in ids]),
        )

    def is_empty(self) -> bool:
        return not column("SELECT id FROM search_index_docsize LIMIT 1")

    def find(self, phrase: Sequence[Collection[str]]) -> Ids:
        if len(phrase) == 1:
            return _containing(phrase[0])
        # FTS5's own phrases allow no choice of words, so their places are compared here.
        ends = _places(phrase[0])
        for forms in phrase[1:]:
            if len(ends):
                ends = np.intersect1d(ends + 1, _places(forms), assume_unique=True)
        return distinct(ends >> _POSITION_BITS)


def _containing(forms: Collection[str]) -> Ids:
    """A look-up for each word: FTS5's OR would visit every word for every article."""
    return numbers(
        """SELECT group_concat(search_index.rowid) FROM json_each(%s) CROSS JOIN search_index
           WHERE search_index MATCH '"' || value || '"'""",
        json.dumps(list(forms), ensure_ascii=False),
    )


def _places(forms: Collection[str]) -> Ids:
    return numbers(
        """SELECT group_concat(doc << %s | offset) FROM json_each(%s) CROSS JOIN search_place
           WHERE term = value""",
        _POSITION_BITS,
        json.dumps(list(forms), ensure_ascii=False),
    )
