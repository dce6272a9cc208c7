"""What a coder's desk holds just now: articles, or the reason for none."""

from typing import NamedTuple

from django.db.models import Q

from annotation.leases import Leftovers, deal, leftovers, release
from annotation.models import PracticeSet
from annotation.practice import practice_due
from annotation.voting import Coder
from annotation.workload import Workload, workload_of

HAND = 6
"""With five ahead, ten key presses a second never wait on a network that takes 200 ms."""


class Desk(NamedTuple):
    hand: list[int]
    workload: Workload
    practice: PracticeSet | None = None
    leftovers: Leftovers | None = None


def open_desk(coder: Coder) -> Desk:
    """The page comes with one article. Only a browser that fetches ahead needs more."""
    return _desk(coder, 1, practice_due(coder))


def refill_desk(coder: Coder, *, at_work: bool) -> Desk:
    """A practice set that becomes required waits for the next sitting, and cuts none short."""
    return _desk(coder, HAND, None if at_work else practice_due(coder))


def _desk(coder: Coder, size: int, practice: PracticeSet | None) -> Desk:
    assert coder.pk
    workload = workload_of(coder.pk)
    if practice or not workload.left:
        release(coder.pk, Q())
        return Desk([], workload, practice)
    hand = deal(coder.pk, min(size, workload.left))
    return Desk(hand, workload, leftovers=None if hand else leftovers(coder.pk))
