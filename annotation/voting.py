"""Casting a vote, and taking it back."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from django.contrib.auth.models import AbstractUser, AnonymousUser
from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from annotation.decisions import sealed_among, settle
from annotation.findings import Marked, store_findings
from annotation.leases import LEASE
from annotation.models import Assignment, Decision, QueueItem, Vote
from annotation.queue import SECOND_READING
from ml import records
from ml.messages import UserError

Coder: TypeAlias = AbstractUser | AnonymousUser
"""`request.user`, as Django types it."""


class Handout(NamedTuple):
    """What a coder was given. It outlasts the lease, so that a late vote is not lost."""

    assignment_id: int
    coder_id: int
    suggested: bool | None
    at: float


@transaction.atomic
def cast_vote(handout: Handout, verdict: str, findings: Sequence[records.Finding] = ()) -> Vote:
    """Store a coder's verdict. Sent twice, it counts once."""
    item = QueueItem.objects.select_for_update().get(assignments=handout.assignment_id)
    standing = Vote.objects.filter(article=item.article_id, undone_at=None)
    if earlier := standing.filter(coder=handout.coder_id).first():
        if earlier.verdict != verdict:
            raise UserError("You have voted on that article already, and your first vote stands.")
        return earlier

    # If the lease ran out and someone else has voted, this vote fills a place that is still
    # open, or else stands beside theirs.
    unfilled = item.assignments.filter(done=False)
    place = unfilled.filter(id=handout.assignment_id).first() or unfilled.first()
    if place:
        position = place.position
        unfilled.filter(id=place.id).update(done=True, coder=handout.coder_id)
        unfilled.update(priority=SECOND_READING)
        unfilled.filter(coder=handout.coder_id).update(coder=None, leased_until=None)
    else:
        position = max(standing.aggregate(last=Max("position", default=0))["last"], item.blind) + 1
    vote = Vote.objects.create(
        article_id=item.article_id,
        coder_id=handout.coder_id,
        position=position,
        verdict=verdict,
        independent=item.blind and place is not None,
        suggested=handout.suggested,
        seconds=timezone.now().timestamp() - handout.at,
    )
    store_findings([Marked(item.article, vote, finding) for finding in findings])
    settle([item])
    return vote


def undoable_vote(coder: Coder) -> Vote | None:
    """The coder's last vote, while it is recent and no analyst has built on it."""
    vote = Vote.objects.filter(coder=coder.pk).order_by("id").last()
    if vote is None or vote.undone_at or vote.cast_at < timezone.now() - LEASE:
        return None
    # Someone who may now read the other blind vote could copy it.
    may_peek = vote.independent and coder.has_perm("annotation.view_vote")
    if may_peek and not sealed_among([vote.article]):
        return None
    decisions = Decision.objects.filter(article=vote.article_id)
    return None if decisions.exclude(origin=Decision.Origin.CODERS).exists() else vote


@transaction.atomic
def undo_vote(coder: Coder, vote_id: int) -> Vote:
    """Take back the last vote, and put its article in the coder's hands again."""
    vote = undoable_vote(coder)
    if vote is None or vote.id != vote_id:
        raise UserError("That vote can no longer be undone. Tell an analyst if it was wrong.")
    item = QueueItem.objects.select_for_update().get(article=vote.article_id)
    vote.undone_at = timezone.now()
    vote.save(update_fields=["undone_at"])
    Assignment.objects.filter(item=item, position=vote.position).update(
        done=False, leased_until=vote.undone_at + LEASE
    )
    settle([item])
    return vote
