"""Decided articles to learn on. An answer given here is no vote, and counts nowhere else."""

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from annotation.models.labels import Decision
from annotation.models.votes import Verdict


class PracticeSet(models.Model):
    class State(models.TextChoices):
        DRAFT = "draft", _("Hidden from volunteers")
        OPEN = "open", _("Open to volunteers")
        REQUIRED = "required", _("Required before the desk")

    name = models.CharField(_("name"), max_length=100, unique=True)
    state = models.CharField(_("use"), max_length=10, choices=State, default=State.DRAFT)
    pass_mark = models.PositiveSmallIntegerField(
        _("pass mark, in per cent"),
        null=True,
        blank=True,
        default=80,
        validators=[MinValueValidator(1), MaxValueValidator(100)],
        help_text=_(
            "It must be reached on the hateful articles and on the others alike, "
            "so one answer to all never passes. Leave it empty for a set with no mark."
        ),
    )

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class PracticeCase(models.Model):
    """An article in a set. It sits out while the decision that it explains is not current."""

    practice_set = models.ForeignKey(PracticeSet, models.CASCADE, related_name="cases")
    decision = models.ForeignKey(Decision, models.PROTECT, related_name="practice_cases")
    explanation = models.TextField(
        _("explanation"),
        max_length=5000,
        help_text=_("Volunteers read it after they have answered."),
    )

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["practice_set", "decision"], name="practised_once")
        ]

    def __str__(self) -> str:
        return f"{self.practice_set_id}: {self.decision_id}"


class Attempt(models.Model):
    """One person's way through a set."""

    practice_set = models.ForeignKey(PracticeSet, models.PROTECT, related_name="attempts")
    learner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    finished_at = models.DateTimeField(null=True)
    score = models.PositiveSmallIntegerField(null=True, help_text="In per cent, once finished.")

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["learner", "practice_set"],
                condition=Q(finished_at=None),
                name="one_attempt_at_a_time",
            )
        ]

    def __str__(self) -> str:
        return f"{self.learner_id}: {self.practice_set_id}"

    @property
    def passed(self) -> bool:
        """By today's mark, so that a set which gains one is not passed by merely having done it."""
        return self.score is not None and self.score >= (self.practice_set.pass_mark or 0)


class PracticeAnswer(models.Model):
    """It outlives its case, because it also records who has seen the decision."""

    attempt = models.ForeignKey(Attempt, models.PROTECT, related_name="answers", db_index=False)
    decision = models.ForeignKey(Decision, models.PROTECT, related_name="+")
    verdict = models.CharField(max_length=12, choices=Verdict)
    findings = models.JSONField(default=list)
    answered_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["attempt", "decision"], name="answered_once")
        ]

    def __str__(self) -> str:
        return self.get_verdict_display()

    @property
    def is_right(self) -> bool:
        return self.verdict == self.decision.verdict
