"""Handing articles to coders, so that no two read the same one by accident.

A coder's hand is the article on their screen, and those that their browser has fetched ahead.
"""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Count, DateTimeField, Exists, Min, OuterRef, Q, QuerySet
from django.utils import timezone

from annotation.models import Assignment, Preferences, QueueItem, Skip, Vote
from annotation.prepared import Prepared, Slot
from crawler.models import NamedGroup

LEASE = timedelta(minutes=30)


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


def names_avoided_group(coder: int | Slot) -> Q:
    avoided = Preferences.avoided.through.objects.filter(preferences=coder).values("targetgroup")
    return Q(Exists(NamedGroup.objects.filter(article=OuterRef("item"), group__in=avoided)))


def _read_by(coder: int | Slot) -> Q:
    return Q(Exists(Vote.objects.filter(article=OuterRef("item"), coder=coder, undone_at=None)))


def _skipped_by(coder: int | Slot) -> Q:
    return Q(Exists(Skip.objects.filter(article=OuterRef("item"), coder=coder)))


def _free(now: datetime | Slot) -> Q:
    return Q(leased_until=None) | Q(leased_until__lt=now)


def _unread() -> QuerySet[Assignment]:
    return Assignment.objects.filter(done=False).exclude(item__state=QueueItem.State.SET_ASIDE)


_CODER, _NOW = Slot("coder"), Slot("now", DateTimeField())
_HAND = _unread().filter(coder=_CODER)
_IN_TURN = Prepared(
    _HAND.select_for_update(of=["self"]).order_by("turn").values_list("id", "item", "turn")
)
_AT_WORK = Prepared(_HAND.filter(leased_until__gte=_NOW).values_list("id")[:1])
_MOST_URGENT = Prepared(
    _unread()
    .filter(_free(_NOW))
    .exclude(_read_by(_CODER) | _skipped_by(_CODER) | names_avoided_group(_CODER))
    .exclude(Exists(Assignment.objects.filter(item=OuterRef("item"), coder=_CODER, done=False)))
    .select_for_update(of=["self"], skip_locked=True)
    .order_by("-priority", "id")
    .values_list("id", "item")[:1]
)


@transaction.atomic(savepoint=False)
def deal(coder_id: int, size: int) -> list[int]:
    """Renew a coder's hand and fill it with the most urgent articles. Returns their ids in turn."""
    now = timezone.now()
    hand = _IN_TURN.rows(coder=coder_id)[:size]
    Assignment.objects.filter(id__in=[place for place, _, _ in hand]).update(
        leased_until=now + LEASE
    )
    while len(hand) < size and (found := _MOST_URGENT.rows(coder=coder_id, now=now)):
        [(place, article)] = found
        turn = hand[-1][2] + 1 if hand else 0
        _lease(place, coder_id, turn)
        hand.append((place, article, turn))
    return [article for _, article, _ in hand]


def is_at_work(coder_id: int) -> bool:
    return bool(_AT_WORK.rows(coder=coder_id, now=timezone.now()))


def put_first(coder_id: int, assignment_id: int) -> None:
    """Open this reading again, and put it before all else in the coder's hand."""
    first = _unread().filter(coder=coder_id).aggregate(turn=Min("turn", default=0))["turn"]
    _lease(assignment_id, coder_id, first - 1)


def free_reading_of(article_id: int, coder_id: int) -> Assignment | None:
    """The coder's own place on this article, or else one that nobody holds."""
    places = _unread().filter(~_read_by(coder_id), item=article_id).select_for_update(of=["self"])
    return places.filter(coder=coder_id).first() or places.filter(_free(timezone.now())).first()


def release(coder_id: int, which: Q) -> None:
    """Give these articles of a coder's hand back to the queue."""
    Assignment.objects.filter(which, coder=coder_id, done=False).update(
        coder=None, leased_until=None
    )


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


def _lease(assignment_id: int, coder_id: int, turn: int) -> None:
    Assignment.objects.filter(id=assignment_id).update(
        coder=coder_id, done=False, leased_until=timezone.now() + LEASE, turn=turn
    )
