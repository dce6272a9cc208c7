"""A coder's own work. Nobody's is set beside another's."""

from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Count, OuterRef, QuerySet, Subquery, Sum, TextField, Value
from django.db.models.functions import Coalesce, Left, NullIf, TruncDate
from django.utils import timezone

from annotation.models import Decision, Verdict, Vote
from annotation.workload import start_of

DAYS_SHOWN = 7


class Day(NamedTuple):
    day: date
    votes: int
    minutes: int


def own_votes(coder_id: int) -> QuerySet[Vote]:
    return Vote.objects.filter(coder=coder_id, undone_at=None)


def latest_first(coder_id: int) -> QuerySet[Vote]:
    """Each vote gets its article's `headline`, and what an analyst `reviewed` it as.

    The coders' own decision is left out, because it would tell one blind coder the other's vote.
    """
    review = Decision.objects.filter(
        article=OuterRef("article"), current=True, origin=Decision.Origin.REVIEW
    )
    title = NullIf("article__title", Value(""), output_field=TextField())
    return (
        own_votes(coder_id)
        .annotate(
            headline=Coalesce(title, Left("article__text", 200), output_field=TextField()),
            reviewed=Subquery(review.values("verdict")),
        )
        .order_by("-cast_at")
    )


def by_verdict(coder_id: int) -> dict[Verdict, int]:
    counts = dict(own_votes(coder_id).values_list("verdict").annotate(Count("id")))
    return {verdict: counts.get(verdict, 0) for verdict in Verdict}


def last_days(coder_id: int) -> list[Day]:
    days = [timezone.localdate() - timedelta(back) for back in range(DAYS_SHOWN)]
    rows = (
        own_votes(coder_id)
        .filter(cast_at__gte=start_of(days[-1]))
        .values_list(TruncDate("cast_at"))
        .annotate(Count("id"), Sum("seconds", default=0))
    )
    worked = {day: Day(day, votes, round(seconds / 60)) for day, votes, seconds in rows}
    return [worked.get(day, Day(day, 0, 0)) for day in days]
