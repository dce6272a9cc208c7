"""Setting articles aside unread, and bringing them back to the desk."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from annotation.models import Assignment, QueueItem, Vote


def set_aside_items() -> QuerySet[QueueItem]:
    return QueueItem.objects.filter(state=QueueItem.State.SET_ASIDE)


def untouched_items() -> QuerySet[QueueItem]:
    """What may be set aside: not the random share, and nothing that a coder has begun."""
    in_hand = Assignment.objects.filter(item=OuterRef("pk"), coder__isnull=False)
    voted = Vote.objects.filter(article=OuterRef("pk"))
    waiting = QueueItem.objects.filter(~Exists(in_hand), ~Exists(voted))
    return waiting.filter(state=QueueItem.State.VOTING).exclude(reason=QueueItem.Reason.RANDOM)


@transaction.atomic
def set_aside(articles: Collection[int]) -> None:
    """Take those that are still untouched off the desk.

    They leave the blind share, because being set aside gives their score away.
    """
    items = untouched_items().select_for_update().filter(article__in=articles)
    ids = list(items.values_list("pk", flat=True))
    Assignment.objects.filter(item__in=ids).update(done=True)
    QueueItem.objects.filter(pk__in=ids).update(state=QueueItem.State.SET_ASIDE, blind=False)


@transaction.atomic
def bring_back(articles: Collection[int]) -> int:
    """Return those that are set aside to the desk, and say how many they were."""
    items = set_aside_items().select_for_update().filter(article__in=articles)
    ids = list(items.values_list("pk", flat=True))
    Assignment.objects.filter(item__in=ids, position=0).update(done=False)
    return QueueItem.objects.filter(pk__in=ids).update(state=QueueItem.State.VOTING)
