from annotation.models.labels import (
    HATEFUL_OR_NOT,
    Category,
    Decision,
    Finding,
    Passage,
    Verdict,
    Vote,
)
from annotation.models.queue import SEALED, Assignment, QueueItem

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
