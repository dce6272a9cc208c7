"""Setting articles aside unread, and bringing them back to the desk."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from annotation.models import Assignment, QueueItem, Vote


def set_aside_items() -> QuerySet[QueueItem]:
    return QueueItem.objects.filter(state=QueueItem.State.SET_ASIDE)


def untouched_items() -> QuerySet[QueueItem]:
    """What may be set aside: not the random share, and nothing that a coder holds or voted on."""
    in_hand = Assignment.objects.filter(item=OuterRef("pk"), leased_until__gte=timezone.now())
    voted = Vote.objects.filter(article=OuterRef("pk"))
    waiting = QueueItem.objects.filter(~Exists(in_hand), ~Exists(voted))
    return waiting.filter(state=QueueItem.State.VOTING).exclude(reason=QueueItem.Reason.RANDOM)


@transaction.atomic
def set_aside(articles: Collection[int]) -> None:
    """Take those that are still untouched off the desk.

    The blind ones stay blind, or the blind share would lose its low scores for good.
    """
    items = untouched_items().select_for_update().filter(article__in=articles)
    ids = list(items.values_list("pk", flat=True))
    Assignment.objects.filter(item__in=ids).update(done=True)
    QueueItem.objects.filter(pk__in=ids).update(state=QueueItem.State.SET_ASIDE)


@transaction.atomic
def bring_back(articles: Collection[int]) -> int:
    """Return those that are set aside to the desk, and say how many they were."""
    items = set_aside_items().select_for_update().filter(article__in=articles)
    ids = list(items.values_list("pk", flat=True))
    Assignment.objects.filter(item__in=ids).update(done=False)
    return QueueItem.objects.filter(pk__in=ids).update(state=QueueItem.State.VOTING)


@transaction.atomic
def bring_back_seen(article: int) -> bool:
    """Return one that someone has looked at beside its score, and so can't be blind any more."""
    if was_aside := bool(bring_back([article])):
        QueueItem.objects.filter(pk=article).update(blind=False)
        Assignment.objects.filter(item=article, position=1).delete()
    return was_aside
