"""How far two coders agree, beyond what chance would give."""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby, islice
from operator import itemgetter

from django.utils.translation import gettext as _

from annotation.models import HATEFUL_OR_NOT, Verdict, Vote


@dataclass(frozen=True)
class Agreement:
    table: Counter[tuple[str, str]]
    """Articles by their first and second coder's verdict."""

    @property
    def _judged(self) -> Counter[tuple[str, str]]:
        """Only "hateful" and "not hateful" are answers to the question that kappa is about."""
        return Counter(
            {pair: n for pair, n in self.table.items() if set(pair) <= {*HATEFUL_OR_NOT}}
        )

    @property
    def n(self) -> int:
        return self._judged.total()

    @property
    def left_out(self) -> int:
        """Articles on which a coder was unsure, or that one could not read."""
        return self.table.total() - self.n

    @property
    def observed(self) -> float | None:
        agreed = sum(self.table[verdict, verdict] for verdict in HATEFUL_OR_NOT)
        return agreed / self.n if self.n else None

    @property
    def cohen_kappa(self) -> float | None:
        """None without pairs, and when every vote is the same, so that chance explains it all."""
        both = self.table[Verdict.HATEFUL, Verdict.HATEFUL]
        neither = self.table[Verdict.NOT_HATEFUL, Verdict.NOT_HATEFUL]
        first = both + self.table[Verdict.HATEFUL, Verdict.NOT_HATEFUL]
        second = both + self.table[Verdict.NOT_HATEFUL, Verdict.HATEFUL]
        n = self.n
        by_chance = first * second + (n - first) * (n - second)
        return (
            (n * (both + neither) - by_chance) / (n * n - by_chance) if n * n > by_chance else None
        )

    @property
    def why_undefined(self) -> str:
        if self.n:
            return _("Kappa is undefined, because every vote is the same: chance explains it all.")
        return _("Kappa is undefined, because no article has two votes of hateful or not yet.")


def agreement() -> Agreement:
    """Over the first two blind or imported votes on each article."""
    votes = Vote.objects.filter(independent=True, undone_at=None).order_by("article", "position")
    table: Counter[tuple[str, str]] = Counter()
    for _article, rows in groupby(
        votes.values_list("article", "verdict").iterator(), key=itemgetter(0)
    ):
        match [verdict for _article, verdict in islice(rows, 2)]:
            case [first, second]:
                table[first, second] += 1
    return Agreement(table)
