"""Handing articles to coders, so that no two read the same one by accident.

A coder's hand is the article on their screen, and those that their browser has fetched ahead.
"""

from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Count, Exists, Min, OuterRef, Q, QuerySet
from django.utils import timezone

from annotation.models import Assignment, Preferences, QueueItem, Skip, Vote
from crawler.models import NamedGroup

LEASE = timedelta(minutes=30)
_RENEWED_AFTER = timedelta(minutes=1)
"""Renewing at every vote would be one more write each time, for nothing."""


class Leftovers(NamedTuple):
    """The articles that are still unread while a coder gets none, by the reason."""

    need_another_coder: int
    skipped: int
    avoided: int
    in_other_hands: int
    set_aside: int

    @property
    def none(self) -> bool:
        return not any(self)


@transaction.atomic(savepoint=False)
def deal(coder_id: int, size: int) -> list[int]:
    """Renew a coder's hand and fill it with the most urgent articles. Returns their ids in turn."""
    now = timezone.now()
    rows = _unread().filter(coder=coder_id).select_for_update(of=["self"]).order_by("turn")
    hand = list(rows[:size])
    ageing = now + LEASE - _RENEWED_AFTER
    if any(not held.leased_until or held.leased_until < ageing for held in hand):
        Assignment.objects.filter(id__in=[held.id for held in hand]).update(
            leased_until=now + LEASE
        )
    articles = [held.item_id for held in hand]
    turn = hand[-1].turn if hand else 0
    while len(articles) < size and (free := _most_urgent(coder_id, besides=articles)):
        turn += 1
        _lease(free.id, coder_id, turn)
        articles.append(free.item_id)
    return articles


def put_first(coder_id: int, assignment_id: int) -> None:
    """Open this reading again, and put it before all else in the coder's hand."""
    first = _unread().filter(coder=coder_id).aggregate(turn=Min("turn", default=0))["turn"]
    _lease(assignment_id, coder_id, first - 1)


def free_reading_of(article_id: int, coder_id: int) -> Assignment | None:
    """The coder's own place on this article, or else one that nobody holds."""
    places = _unread().filter(~_read_by(coder_id), item=article_id).select_for_update(of=["self"])
    return places.filter(coder=coder_id).first() or places.filter(_free()).first()


def release(coder_id: int, which: Q) -> None:
    """Give these articles of a coder's hand back to the queue."""
    Assignment.objects.filter(which, coder=coder_id, done=False).update(
        coder=None, leased_until=None
    )


def names_avoided_group(coder_id: int) -> Q:
    avoided = Preferences.avoided.through.objects.filter(preferences=coder_id).values("targetgroup")
    return Q(Exists(NamedGroup.objects.filter(article=OuterRef("item"), group__in=avoided)))


def leftovers(coder_id: int) -> Leftovers:
    read, skipped = _read_by(coder_id), _skipped_by(coder_id)
    avoided = names_avoided_group(coder_id)
    reasons = {
        "need_another_coder": read,
        "skipped": ~read & skipped,
        "avoided": ~read & ~skipped & avoided,
        "in_other_hands": ~read & ~skipped & ~avoided,
    }
    counts = {name: Count("item", distinct=True, filter=which) for name, which in reasons.items()}
    set_aside = QueueItem.objects.filter(state=QueueItem.State.SET_ASIDE).count()
    return Leftovers(**_unread().aggregate(**counts), set_aside=set_aside)


def _most_urgent(coder_id: int, besides: list[int]) -> Assignment | None:
    unwanted = _read_by(coder_id) | _skipped_by(coder_id) | names_avoided_group(coder_id)
    wanted = _unread().filter(_free()).exclude(unwanted).exclude(item__in=besides)
    return (
        wanted.select_for_update(of=["self"], skip_locked=True).order_by("-priority", "id").first()
    )


def _lease(assignment_id: int, coder_id: int, turn: int) -> None:
    Assignment.objects.filter(id=assignment_id).update(
        coder=coder_id, done=False, leased_until=timezone.now() + LEASE, turn=turn
    )


def _unread() -> QuerySet[Assignment]:
    return Assignment.objects.filter(done=False).exclude(item__state=QueueItem.State.SET_ASIDE)


def _free() -> Q:
    return Q(leased_until=None) | Q(leased_until__lt=timezone.now())


def _read_by(coder_id: int) -> Q:
    return Q(Exists(Vote.objects.filter(article=OuterRef("item"), coder=coder_id, undone_at=None)))


def _skipped_by(coder_id: int) -> Q:
    return Q(Exists(Skip.objects.filter(article=OuterRef("item"), coder=coder_id)))
