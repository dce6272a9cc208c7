"""Reading the facts from the database. Here it is settled what flagged, read and confirmed mean."""

import hashlib
from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import date
from typing import Any

import numpy as np
from django.db import connection
from django.db.models import Max, Q, QuerySet

from annotation.models import HATEFUL_OR_NOT, SEALED, Decision, Finding, QueueItem, Verdict, Vote
from crawler.models import Article, NamedGroup
from monitor.dashboards.facts import LINK_COLUMNS, Array, Columns, Facts, State, Vocabulary
from monitor.dashboards.models import PatternSearch, PatternUse
from monitor.detection.models import PredictedGroup, Prediction

_AT_ONCE = 20_000
_NAMED_AT_ONCE = 900
_WIDE = 2**20
"""More than there are groups, so that an article and a group fit one number."""


def read_all() -> Facts:
    last = Article.objects.aggregate(last=Max("id"))["last"] or 0
    spans = ((start, start + _AT_ONCE - 1) for start in range(1, last + 1, _AT_ONCE))
    return _merged(Facts(), [], (("range", span) for span in spans))


def read_again(facts: Facts, ids: Collection[int]) -> Facts:
    listed = sorted(ids)
    batches = (listed[at : at + _NAMED_AT_ONCE] for at in range(0, len(listed), _NAMED_AT_ONCE))
    return _merged(facts, listed, (("in", batch) for batch in batches))


def _merged(facts: Facts, stale: list[int], lookups: Iterator[tuple[str, Sequence[int]]]) -> Facts:
    batches = [_Batch(facts.vocabularies, *lookup) for lookup in lookups]
    if not batches:
        return facts
    return facts.replacing(
        np.array(stale, np.intp),
        _joined([batch.articles for batch in batches]),
        {table: _joined([batch.links[table] for batch in batches]) for table in LINK_COLUMNS},
    )


def _joined(parts: Sequence[Columns]) -> Columns:
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


class _Batch:
    """The facts of some articles. A write between its queries is in the log, and is read again."""

    def __init__(self, words: dict[str, Vocabulary], lookup: str, ids: Sequence[int]) -> None:
        self._words, self._lookup, self._ids = words, lookup, ids
        self.articles = self._read_articles()
        self.articles["searched"] = self._read_searches()
        states = self._read_states()
        self.articles["state"] = np.sum([mask * s.value for s, mask in states.items()], axis=0)
        flagged, confirmed = (
            self.articles["id"][states[state]] for state in (State.FLAGGED, State.CONFIRMED)
        )
        suspected = self._numbers(PredictedGroup.objects.filter(flagged=True), "group")
        self.links = {
            "suspected": _for_each(flagged, "suspected", suspected),
            "findings": _for_each(confirmed, "findings", self._read_findings()),
            "patterns": _only(np.union1d(flagged, confirmed), "patterns", self._read_patterns()),
        }
        self.links["about"] = _for_each(self.articles["id"], "about", self._read_about())

    def _rows(self, rows: QuerySet[Any], key: str, *names: str) -> list[tuple[Any, ...]]:
        """Straight from the cursor: the ORM takes as long again to hand them on."""
        chosen = rows.filter(**{f"{key}__{self._lookup}": self._ids}).order_by()
        with connection.cursor() as cursor:
            cursor.execute(*chosen.values_list(key, *names).query.sql_with_params())
            return list(cursor.fetchall())

    def _numbers(self, rows: QuerySet[Any], *names: str) -> Array:
        found = [[value or 0 for value in row] for row in self._rows(rows, "article__id", *names)]
        return np.array(found, np.intp).reshape(-1, 1 + len(names))

    def _read_articles(self) -> Columns:
        encoders: dict[str, tuple[str, Callable[[Any], int]]] = {
            "day": ("date", lambda day: date.toordinal(day) if day else 0),
            "outlet": ("outlet", lambda outlet: outlet or 0),
            "story": ("cluster", _hash),
            **{name: (name, self._words[name].add) for name in ("scope", "type", "author")},
        }
        rows = self._rows(Article.objects.all(), "id", *(field for field, _ in encoders.values()))
        columns = {"id": np.array([row[0] for row in rows], np.intp)}
        for at, (name, (_, encode)) in enumerate(encoders.items(), start=1):
            values = [row[at] for row in rows]
            codes = {value: encode(value) for value in dict.fromkeys(values)}
            columns[name] = np.array([codes[value] for value in values], np.int64)
        return columns

    def _read_states(self) -> dict[State, Array]:
        def among(rows: QuerySet[Any]) -> Array:
            return np.isin(self.articles["id"], self._rows(rows, "article__id"))

        decisions, queue = Decision.objects.filter(current=True), QueueItem.objects
        scored = among(Prediction.objects.all())
        flagged = among(Prediction.objects.filter(flagged=True))
        # Even a count would give a blind article's pre-label away, once filters narrow it down.
        scored &= ~among(queue.filter(SEALED))
        read = among(decisions.filter(verdict__in=HATEFUL_OR_NOT))
        reviewed = read & among(decisions.filter(origin=Decision.Origin.REVIEW))
        return {
            State.COLLECTED: np.ones(len(read), bool),
            State.SCORED: scored,
            State.FLAGGED: scored & flagged,
            State.READ: read,
            State.CONFIRMED: read & among(decisions.filter(verdict=Verdict.HATEFUL)),
            State.AWAITING: ~read & among(queue.filter(state=QueueItem.State.REVIEW)),
            State.SAMPLED: among(queue.filter(reason=QueueItem.Reason.RANDOM)),
            State.PICKED: reviewed & ~among(Vote.objects.all()),
        }

    def _read_findings(self) -> Array:
        """Imported passages that say neither whom nor how are no finding."""
        telling = Q(group__isnull=False) | Q(category__isnull=False) | Q(in_title=True)
        findings = Finding.objects.filter(telling, decision__current=True)
        return np.insert(self._numbers(findings, "group", "category"), 3, 1, axis=1)

    def _read_patterns(self) -> Array:
        rows = self._rows(PatternUse.objects.all(), "article__id", "group", "pattern")
        coded = [
            (article, group, self._words["pattern"].add(line)) for article, group, line in rows
        ]
        return np.array(coded, np.intp).reshape(-1, 3)

    def _read_searches(self) -> Array:
        lexicons = dict(self._rows(PatternSearch.objects.all(), "article__id", "lexicon"))
        codes = {digest: self._words["searched"].add(digest) for digest in set(lexicons.values())}
        return np.array(
            [codes.get(lexicons.get(pk), 0) for pk in self.articles["id"].tolist()], int
        )

    def _read_about(self) -> Array:
        """A group may be targeted without being named, and its base must hold that article."""
        named = np.array(self._rows(NamedGroup.objects.all(), "article__id", "group"), np.intp)
        pairs = [named.reshape(-1, 2) @ (_WIDE, 1)]
        for rows in (self.links["suspected"], self.links["findings"]):
            pairs.append((rows["article"] * _WIDE + rows["group"])[rows["group"] != 0])
        return np.column_stack(np.divmod(np.unique(np.concatenate(pairs)), _WIDE))


def _hash(cluster: str) -> int:
    return int.from_bytes(hashlib.blake2b(cluster.encode(), digest_size=7).digest())


def _only(ids: Array, table: str, rows: Array) -> Columns:
    return dict(zip(LINK_COLUMNS[table], rows[np.isin(rows[:, 0], ids)].T, strict=True))


def _for_each(ids: Array, table: str, rows: Array) -> Columns:
    """The rows of these articles, and a row of zeros for each that has none."""
    bare = ids[~np.isin(ids, rows[:, 0])]
    blanks = np.pad(bare[:, None], ((0, 0), (0, rows.shape[1] - 1)))
    return _only(ids, table, np.concatenate([rows, blanks]))
