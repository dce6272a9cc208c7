"""The index in PostgreSQL: tsvectors that are written out here, past its parser and stemmer."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from crawler.search.store import LONGEST_PHRASE, Entries, Ids, Store, column, numbers, run

_TABLES = [
    """CREATE TABLE IF NOT EXISTS search_word
       (skeleton text COLLATE "C", word text COLLATE "C", PRIMARY KEY (skeleton, word))""",
    "CREATE TABLE search_receipt (receipt text PRIMARY KEY)",
    "CREATE TABLE search_index (article bigint NOT NULL, words tsvector NOT NULL)",
    "CREATE INDEX search_index_article ON search_index (article)",
    "CREATE INDEX search_index_words ON search_index USING gin (words)",
]

_PIECE = 255
"""A tsvector keeps this many places of one word, and none past 16,383. So a row holds a piece."""


class PostgreSQL(Store):
    def create(self) -> None:
        # CREATE INDEX would wait for a running import even with IF NOT EXISTS.
        if column("SELECT to_regclass('search_index')") == [None]:
            run(";".join(_TABLES))

    def clear(self) -> None:
        run("DELETE FROM search_receipt; DELETE FROM search_index; DELETE FROM search_word")

    def learn(self, skeletons: Mapping[str, str]) -> None:
        # In one order, so that two imports can't each wait for a word of the other.
        run(
            """INSERT INTO search_word
               SELECT * FROM unnest(string_to_array(%s, ' '), string_to_array(%s, ' '))
               ORDER BY 1, 2 ON CONFLICT DO NOTHING""",
            " ".join(skeletons.values()),
            " ".join(skeletons),
        )

    def insert(self, entries: Entries) -> None:
        rows = [(pk, vector) for pk, words in entries for vector in _vectors(words)]
        run(
            "INSERT INTO search_index SELECT * FROM unnest(%s::bigint[], %s::tsvector[])",
            [pk for pk, _ in rows],
            [vector for _, vector in rows],
        )

    def delete(self, entries: Entries) -> None:
        run("DELETE FROM search_index WHERE article = ANY(%s)", [pk for pk, _ in entries])

    def holding(self, ids: Sequence[int]) -> list[int]:
        return column(
            "SELECT DISTINCT article FROM search_index WHERE article = ANY(%s)",
            [int(pk) for pk in ids],
        )

    def is_empty(self) -> bool:
        return not column("SELECT article FROM search_index LIMIT 1")

    def find(self, phrase: Sequence[Collection[str]]) -> Ids:
        return numbers(
            "SELECT string_agg(article::text, ',') FROM search_index WHERE words @@ %s::tsquery",
            " <-> ".join(_any_of(sorted(forms)) for forms in phrase),
        )


def _vectors(entry: str) -> Iterator[str]:
    """Pieces overlap by enough for every phrase to lie whole in one of them."""
    words = entry.replace("'", "''").split()
    overlap = LONGEST_PHRASE - 1
    for start in range(0, max(len(words) - overlap, 1), _PIECE - overlap):
        piece = enumerate(words[start : start + _PIECE], 1)
        yield " ".join([f"'{word}':{place}" for place, word in piece])


def _any_of(forms: Sequence[str]) -> str:
    """A balanced tree, because the server would run out of stack on a chain of thousands."""
    if half := len(forms) // 2:
        return f"({_any_of(forms[:half])} | {_any_of(forms[half:])})"
    return "'{}'".format(forms[0].replace("'", "''"))
