"""Leaving an article to others. A skip is no verdict, and counts nowhere."""

from django.db import transaction
from django.db.models import Q

from annotation.leases import free_reading_of, put_first, release
from annotation.models import Skip, Vote
from ml.messages import UserError


@transaction.atomic
def skip(coder_id: int, article_id: int) -> None:
    # A parcel that is sent again may hold a skip that was taken back for a vote.
    if Vote.objects.filter(coder=coder_id, article=article_id, undone_at=None).exists():
        return
    Skip.objects.get_or_create(coder_id=coder_id, article_id=article_id)
    release(coder_id, Q(item=article_id))


@transaction.atomic
def unskip(coder_id: int, article_id: int) -> None:
    """Put a skipped article in the coder's hand again."""
    deleted, _ = Skip.objects.filter(coder=coder_id, article=article_id).delete()
    if not deleted:
        return
    place = free_reading_of(article_id, coder_id)
    if place is None:
        raise UserError("Someone else has taken the article that you skipped.")
    put_first(coder_id, place.id)


def forget_skips(coder_id: int) -> None:
    Skip.objects.filter(coder=coder_id).delete()
