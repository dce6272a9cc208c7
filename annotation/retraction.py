"""Taking imported labels back, where no person has built on them."""

from collections.abc import Collection
from typing import NamedTuple, Self

from django.db.models import Exists, Max, OuterRef, Q

from annotation.decisions import settle
from annotation.models import (
    Assignment,
    Comment,
    Decision,
    Finding,
    PracticeAnswer,
    PracticeCase,
    QueueItem,
    Vote,
    WithheldSuggestion,
)


class Watermark(NamedTuple):
    """The highest ids at some moment. Whatever has a higher one came after it."""

    vote: int = 0
    decision: int = 0
    finding: int = 0

    @classmethod
    def now(cls) -> Self:
        tables = (Vote.objects, Decision.objects, Finding.objects)
        return cls(*(table.aggregate(last=Max("id"))["last"] or 0 for table in tables))


def worked_on(since: Watermark, article: str) -> Q:
    """True if, since then, someone voted on the article in this field, or built on its labels.

    Even an undone vote counts, because votes are never deleted.
    """
    here = {"article": OuterRef(article)}
    votes = Vote.objects.filter(id__gt=since.vote, coder__isnull=False, **here)
    decisions = Decision.objects.filter(id__gt=since.decision, **here).filter(
        Q(origin=Decision.Origin.REVIEW)
        | Q(reopening__isnull=False)
        | Q(id__in=Decision.objects.exclude(copied_from=None).values("copied_from"))
        | Q(id__in=PracticeCase.objects.values("decision"))
        | Q(id__in=PracticeAnswer.objects.values("decision"))
    )
    return Q(Exists(votes)) | Q(Exists(decisions))


def commented_on(article: str) -> Q:
    return Q(Exists(Comment.objects.filter(article=OuterRef(article))))


def release(articles: Collection[int]) -> None:
    """Delete what keeps articles from being removed. Nobody may have worked on them."""
    _delete_imported(articles, Watermark())
    WithheldSuggestion.objects.filter(article__in=articles).delete()
    QueueItem.objects.filter(article__in=articles).delete()


def retract(articles: Collection[int], since: Watermark) -> None:
    """Delete the labels imported since then, and open the readings that they had closed."""
    _delete_imported(articles, since)
    here = {"article": OuterRef("pk")}
    items = QueueItem.objects.filter(pk__in=articles)
    still_closed = Exists(Vote.objects.filter(coder=None, **here)) | Exists(
        Decision.objects.filter(**here).exclude(origin=Decision.Origin.CODERS)
    )
    items.filter(reason=QueueItem.Reason.IMPORTED).exclude(
        Exists(Vote.objects.filter(**here))
    ).delete()
    voted = Vote.objects.filter(
        article=OuterRef("item"), position=OuterRef("position"), undone_at=None
    )
    Assignment.objects.filter(~Exists(voted), item__in=items.exclude(still_closed)).update(
        done=False, coder=None, leased_until=None
    )
    settle(list(items))


def _delete_imported(articles: Collection[int], since: Watermark) -> None:
    votes = Vote.objects.filter(article__in=articles, id__gt=since.vote, coder=None)
    # An imported "not hateful" from every coder decides as theirs would.
    decisions = Decision.objects.filter(article__in=articles, id__gt=since.decision).exclude(
        origin=Decision.Origin.REVIEW
    )
    Finding.objects.filter(article__in=articles, id__gt=since.finding).filter(
        Q(vote__coder=None), Q(decision=None) | Q(decision__origin=Decision.Origin.IMPORT)
    ).delete()
    decisions.delete()
    votes.delete()
