from annotation.models.coders import Preferences, Skip
from annotation.models.guideline import Guideline
from annotation.models.labels import (
    Category,
    Decision,
    Finding,
    Passage,
)
from annotation.models.practice import Attempt, PracticeAnswer, PracticeCase, PracticeSet
from annotation.models.queue import SEALED, Assignment, QueueItem
from annotation.models.review import Comment, Reopening
from annotation.models.sway import WithheldSuggestion
from annotation.models.votes import HATEFUL_OR_NOT, Verdict, Vote

__all__ = [
    "HATEFUL_OR_NOT",
    "SEALED",
    "Assignment",
    "Attempt",
    "Category",
    "Comment",
    "Decision",
    "Finding",
    "Guideline",
    "Passage",
    "PracticeAnswer",
    "PracticeCase",
    "PracticeSet",
    "Preferences",
    "QueueItem",
    "Reopening",
    "Skip",
    "Verdict",
    "Vote",
    "WithheldSuggestion",
]
