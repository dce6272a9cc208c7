"""Casting a vote, and taking it back."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias
from uuid import UUID

from django.contrib.auth.models import AbstractUser, AnonymousUser
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from annotation.decisions import settle
from annotation.findings import Marked, store_findings
from annotation.handouts import Handout
from annotation.leases import LEASE, put_first
from annotation.models import SEALED, Assignment, Decision, QueueItem, Reopening, Vote
from annotation.prepared import Prepared, Slot
from annotation.queue import SECOND_READING
from annotation.triage import bring_back
from ml import records
from ml.messages import UserError

Coder: TypeAlias = AbstractUser | AnonymousUser
"""`request.user`, as Django types it."""

_ITEM = Prepared(QueueItem.objects.select_for_update().filter(article=Slot("article")))
_VOTES = Prepared(Vote.objects.filter(article=Slot("article")))
_UNFILLED = Prepared(Assignment.objects.filter(item=Slot("article"), done=False))


class Ballot(NamedTuple):
    token: UUID
    verdict: str
    findings: Sequence[records.Finding]
    note: str
    seconds: float


@transaction.atomic
def cast_vote(handout: Handout, ballot: Ballot) -> Vote:
    """Store a coder's verdict. Sent twice, it counts once, even if it was undone between."""
    [item] = _ITEM.objects(article=handout.article_id)
    votes = _VOTES.objects(article=item.article_id)
    if repeated := _repeated(ballot, [vote for vote in votes if vote.coder_id == handout.coder_id]):
        return repeated

    if item.state == QueueItem.State.SET_ASIDE:
        # The vote needs a place to fill, or an undo would have none to open again.
        bring_back([item.article_id])
        item.state = QueueItem.State.VOTING
    place = _fill_place(item, handout.coder_id)
    beside = max([int(item.blind), *(vote.position for vote in votes if not vote.undone_at)]) + 1
    vote = Vote.objects.create(
        article_id=item.article_id,
        coder_id=handout.coder_id,
        position=place.position if place else beside,
        verdict=ballot.verdict,
        # An import can make an article blind after it went out with its suggestion.
        independent=item.blind and place is not None and handout.suggested is None,
        suggested=handout.suggested,
        seconds=ballot.seconds,
        note=ballot.note,
        token=ballot.token,
    )
    store_findings([Marked(item.article, vote, finding) for finding in ballot.findings])
    settle([item])
    return vote


def undoable_votes(coder: Coder) -> QuerySet[Vote]:
    """The coder's recent votes on which no analyst has built."""
    decided = Decision.objects.filter(article=OuterRef("article")).exclude(
        origin=Decision.Origin.CODERS
    )
    reopened = Reopening.objects.filter(decision__article=OuterRef("article"))
    votes = Vote.objects.filter(
        coder=coder.pk, undone_at=None, cast_at__gte=timezone.now() - LEASE
    ).exclude(Exists(decided) | Exists(reopened))
    if not coder.has_perm("annotation.view_vote"):
        return votes
    # Someone who may now read the other blind vote could copy it.
    unsealed = QueueItem.objects.filter(~SEALED, article=OuterRef("article"))
    return votes.exclude(Exists(unsealed), independent=True)


@transaction.atomic
def undo_vote(coder: Coder, vote: Vote) -> None:
    """Take back a vote, and put its article in the coder's hand again."""
    [item] = _ITEM.objects(article=vote.article_id)
    if not undoable_votes(coder).filter(id=vote.id).update(undone_at=timezone.now()):
        raise UserError("That vote can no longer be undone. Tell an analyst if it was wrong.")
    assert coder.pk
    if place := Assignment.objects.filter(item=item, position=vote.position).first():
        put_first(coder.pk, place.id)
    settle([item])


def _repeated(ballot: Ballot, own_votes: list[Vote]) -> Vote | None:
    for vote in own_votes:
        if vote.token == ballot.token:
            return vote
    standing = next((vote for vote in own_votes if not vote.undone_at), None)
    if standing and (standing.verdict != ballot.verdict or ballot.findings or ballot.note):
        raise UserError("You have voted on that article already, and your first vote stands.")
    return standing


def _fill_place(item: QueueItem, coder_id: int) -> Assignment | None:
    """If the lease ran out and the coder's own place is gone, another open one serves."""
    unfilled = sorted(
        _UNFILLED.objects(article=item.article_id),
        key=lambda place: (place.coder_id != coder_id, place.coder_id is not None, place.position),
    )
    if not unfilled:
        return None
    place, *others = unfilled
    place.done, place.coder_id = True, coder_id
    place.save(update_fields=["done", "coder"])
    for other in others:
        other.priority = SECOND_READING
        other.save(update_fields=["priority"])
    return place
