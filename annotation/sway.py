"""Does seeing the suggestion change what coders say?

The blind share is drawn at random, so its coders show how often the others would have agreed with
the model anyway.
"""

from collections import Counter
from datetime import date, timedelta
from typing import NamedTuple

import numpy as np
from django.db.models import Count, QuerySet

from annotation.coefficients import Table
from annotation.models import HATEFUL_OR_NOT, SEALED, QueueItem, Verdict, Vote
from annotation.practice import taught_votes
from annotation.workload import start_of
from ml.classifiers.calibration import Floats
from ml.classifiers.intervals import Estimate


class Share(NamedTuple):
    followed: int
    n: int
    estimate: Estimate | None


class Sway(NamedTuple):
    """For one of the two suggestions. Mixed, the many harmless articles would hide the effect."""

    flagged: bool
    shown: Share
    blind: Share
    points: Estimate | None
    """The share that followed it when shown, less the blind one, in percentage points."""

    @property
    def shares(self) -> tuple[Share, Share]:
        return self.shown, self.blind


def sway(since: date | None = None, until: date | None = None) -> list[Sway]:
    # One vote an article, since two on the same one are no two observations.
    votes = Vote.objects.filter(position=0, undone_at=None, coder__isnull=False)
    votes = votes.exclude(verdict=Verdict.UNREADABLE).exclude(id__in=taught_votes())
    if since:
        votes = votes.filter(cast_at__gte=start_of(since))
    if until:
        votes = votes.filter(cast_at__lt=start_of(until + timedelta(1)))
    sealed = QueueItem.objects.filter(SEALED).values("article")
    unsealed = votes.filter(independent=True).exclude(article__in=sealed)
    shown = _following(votes, "suggested")
    blind = _following(unsealed, "article__withheld_suggestion__flagged")
    return [
        compare(
            flagged, Table(*(c[flagged, same] for c in (shown, blind) for same in (True, False)))
        )
        for flagged in (True, False)
    ]


def compare(flagged: bool, table: Table) -> Sway:
    """The cells are the votes with and against a shown suggestion, then a withheld one."""
    with_shown, against_shown, with_withheld, against_withheld = table
    return Sway(
        flagged,
        Share(with_shown, with_shown + against_shown, table.estimate(_shown)),
        Share(with_withheld, with_withheld + against_withheld, table.estimate(_blind)),
        table.estimate(lambda cells: 100 * (_shown(cells) - _blind(cells))),
    )


def _following(votes: QuerySet[Vote], suggestion: str) -> Counter[tuple[bool, bool]]:
    """Votes by the suggestion, and by whether they say the same. Unsure never does."""
    counts: Counter[tuple[bool, bool]] = Counter()
    votes = votes.filter(**{f"{suggestion}__isnull": False})
    for flagged, verdict, n in votes.values_list(suggestion, "verdict").annotate(Count("id")):
        counts[flagged, HATEFUL_OR_NOT.get(verdict) == flagged] += n
    return counts


def _shown(cells: Floats) -> Floats:
    return np.asarray(cells[0] / (cells[0] + cells[1]))


def _blind(cells: Floats) -> Floats:
    return _shown(cells[2:])
