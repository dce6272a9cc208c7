"""Handing articles to coders, so that no two read the same one by accident."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from annotation.models import Assignment, Vote

LEASE = timedelta(minutes=30)


def claim_next(coder_id: int) -> Assignment | None:
    """Lease the article that this coder has in hand, or else the most urgent free one."""
    while True:
        now = timezone.now()
        free = Q(leased_until=None) | Q(leased_until__lt=now)
        in_hand = Assignment.objects.filter(coder=coder_id, done=False).order_by("-leased_until")
        choice = (
            in_hand.first() or _open_to(coder_id).filter(free).order_by("-priority", "id").first()
        )
        if choice is None:
            return None
        still_there = Assignment.objects.filter(free | Q(coder=coder_id), id=choice.id, done=False)
        if still_there.update(coder=coder_id, leased_until=now + LEASE):
            return Assignment.objects.select_related("item__article__outlet").get(id=choice.id)


def waiting_for_others(coder_id: int) -> tuple[int, int]:
    """Why nothing is left for a coder: articles in others' hands, and those that need another."""
    leased = _open_to(coder_id).values("item").distinct().count()
    return leased, Assignment.objects.filter(done=False).values("item").distinct().count() - leased


def _open_to(coder_id: int) -> QuerySet[Assignment]:
    voted = Vote.objects.filter(article=OuterRef("item"), coder=coder_id, undone_at=None)
    return Assignment.objects.filter(~Exists(voted), done=False)
