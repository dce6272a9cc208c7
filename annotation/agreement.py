"""The articles that two coders read each alone, and what the two said.

A table holds its articles, so a number and the list behind it cannot differ.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import product
from typing import NamedTuple, TypeAlias

from django.db.models import Max, QuerySet
from django.utils import timezone

from annotation.coefficients import Figure, Table, figures
from annotation.models import HATEFUL_OR_NOT, Vote
from annotation.practice import taught_votes

Cell: TypeAlias = tuple[str, str]
"""The first and the second coder's verdict."""

JUDGED: list[Cell] = list(product(HATEFUL_OR_NOT, HATEFUL_OR_NOT))
"""The cells of a `Table`, in its order. Unsure and unreadable don't answer its question."""


class Reading(NamedTuple):
    article: int
    vote: int
    coder: int | None
    verdict: str


class Pair(NamedTuple):
    first: Reading
    second: Reading


@dataclass(frozen=True)
class Agreement:
    cells: Mapping[Cell, Collection[int]]
    """The ids of the articles."""

    @cached_property
    def table(self) -> Table:
        return Table(*(len(self.articles(cell)) for cell in JUDGED))

    @cached_property
    def figures(self) -> dict[str, Figure]:
        return figures(self.table)

    @property
    def left_out(self) -> int:
        """Articles on which a coder was unsure, or that one could not read."""
        return sum(map(len, self.cells.values())) - self.table.n

    def articles(self, cell: Cell) -> Collection[int]:
        return self.cells.get(cell, ())


@dataclass(frozen=True)
class Scope:
    """Which pairs of votes to count. Imported ones have no day, so any period leaves them out."""

    source: str = ""
    """Empty, "blind" for pairs that were both cast here, or "imported" for all the others."""
    since: date | None = None
    until: date | None = None

    def pairs(self) -> list[Pair]:
        pairs = _first_two_votes()
        if self.source:
            pairs = [pair for pair in pairs if is_blind(pair) == (self.source == "blind")]
        if self.since or self.until:
            since, until = self.since or date.min, self.until or date.max
            within = {article for article, day in days().items() if since <= day <= until}
            pairs = [pair for pair in pairs if pair.first.article in within]
        return pairs


def agreement(pairs: Iterable[Pair]) -> Agreement:
    cells: dict[Cell, list[int]] = defaultdict(list)
    for first, second in pairs:
        cells[first.verdict, second.verdict].append(first.article)
    return Agreement(cells)


def is_blind(pair: Pair) -> bool:
    return pair.first.coder is not None and pair.second.coder is not None


def days() -> dict[int, date]:
    """When each article's pair was completed here."""
    cast = _counted().exclude(coder=None).values_list("article").annotate(Max("cast_at"))
    zone = timezone.get_current_timezone()
    return {article: moment.astimezone(zone).date() for article, moment in cast}


def left_out_for_practice() -> int:
    return taught_votes().filter(independent=True, undone_at=None).count()


def _counted() -> QuerySet[Vote]:
    return Vote.objects.filter(independent=True, undone_at=None).exclude(id__in=taught_votes())


def _first_two_votes() -> list[Pair]:
    rows = (
        _counted().order_by("article", "position").values_list("article", "id", "coder", "verdict")
    )
    readings: dict[int, list[Reading]] = defaultdict(list)
    for row in rows:
        readings[row[0]].append(Reading._make(row))
    return [Pair(votes[0], votes[1]) for votes in readings.values() if len(votes) > 1]
