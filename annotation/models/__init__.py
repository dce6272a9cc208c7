from annotation.models.labels import (
    Category,
    Decision,
    Finding,
    Passage,
)
from annotation.models.queue import SEALED, Assignment, QueueItem
from annotation.models.votes import HATEFUL_OR_NOT, Verdict, Vote

__all__ = [
    "HATEFUL_OR_NOT",
    "SEALED",
    "Assignment",
    "Category",
    "Decision",
    "Finding",
    "Passage",
    "QueueItem",
    "Verdict",
    "Vote",
]
