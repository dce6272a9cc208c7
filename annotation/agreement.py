"""The articles that two coders read each alone, and what the two said.

A table holds its articles, so a number and the list behind it cannot differ.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import pairwise, product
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


class Pair(NamedTuple):
    """An article's first two votes. It is flat, because a page may build 50,000."""

    article: int
    first_vote: int
    first_coder: int | None
    first: str
    second_vote: int
    second_coder: int | None
    second: str

    @property
    def is_blind(self) -> bool:
        return self.first_coder is not None and self.second_coder is not None

    def swapped(self) -> "Pair":
        return Pair._make(self[:1] + self[4:] + self[1:4])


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
            pairs = [pair for pair in pairs if pair.is_blind == (self.source == "blind")]
        if self.since or self.until:
            since, until = self.since or date.min, self.until or date.max
            within = {article for article, day in days().items() if since <= day <= until}
            pairs = [pair for pair in pairs if pair.article in within]
        return pairs


def agreement(pairs: Iterable[Pair]) -> Agreement:
    cells: dict[Cell, list[int]] = defaultdict(list)
    for pair in pairs:
        cells[pair.first, pair.second].append(pair.article)
    return Agreement(cells)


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
    votes = _counted().order_by("article", "position")
    rows = votes.values_list("article", "id", "coder", "verdict").iterator()
    pairs: dict[int, Pair] = {}
    for first, second in pairwise(rows):
        if first[0] == second[0] and first[0] not in pairs:
            pairs[first[0]] = Pair._make(first + second[1:])
    return list(pairs.values())
