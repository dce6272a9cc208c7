"""Decisions, and the findings of votes and decisions. Rows are added, and never rewritten."""

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from annotation.models.votes import Verdict, Vote
from crawler.models import Article, Bilingual, TargetGroup


class Category(Bilingual):
    meaning_tr = models.TextField(_("Turkish meaning"), max_length=500, blank=True)
    meaning_en = models.TextField(_("English meaning"), max_length=500, blank=True)
    position = models.PositiveSmallIntegerField(default=0, help_text="Gives it its number key.")

    class Meta:
        ordering = ["position", "id"]

    @property
    def meaning(self) -> str:
        return self.meaning_tr if get_language() == "tr" else self.meaning_en


class Decision(models.Model):
    """The verdict that counts. A later decision replaces it as `current`, and both are kept."""

    class Origin(models.TextChoices):
        CODERS = "coders", _("Every coder found it harmless")
        REVIEW = "review", _("Decided in review")
        IMPORT = "import", _("Imported")

    article = models.ForeignKey(Article, models.PROTECT, related_name="decisions")
    verdict = models.CharField(max_length=12, choices=Verdict)
    origin = models.CharField(max_length=10, choices=Origin)
    analyst = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True)
    current = models.BooleanField(default=True)
    decided_at = models.DateTimeField(auto_now_add=True)
    accepted = models.ForeignKey(Vote, models.PROTECT, null=True, related_name="+", db_index=False)
    copied_from = models.ForeignKey(
        "self", models.PROTECT, null=True, related_name="+", db_index=False
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["article"], condition=Q(current=True), name="one_current_decision"
            )
        ]

    def __str__(self) -> str:
        return self.get_verdict_display()


class Finding(models.Model):
    """Hate speech of one category against one group.

    It is part of a vote or of a decision. Imported data may have neither, nor a group or category.
    """

    article = models.ForeignKey(Article, models.PROTECT, related_name="findings")
    vote = models.ForeignKey(Vote, models.PROTECT, null=True, related_name="findings")
    decision = models.ForeignKey(Decision, models.PROTECT, null=True, related_name="findings")
    group = models.ForeignKey(TargetGroup, models.PROTECT, null=True, related_name="+")
    category = models.ForeignKey(Category, models.PROTECT, null=True, related_name="+")
    in_title = models.BooleanField(default=False, help_text="The headline is one of its passages.")

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(vote=None) | Q(decision=None), name="one_owner")
        ]

    def __str__(self) -> str:
        return f"{self.group}: {self.category}"


class Passage(models.Model):
    """Code points into the article's text, end exclusive."""

    finding = models.ForeignKey(Finding, models.CASCADE, related_name="passages")
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()

    class Meta:
        ordering = ["start", "end"]
        constraints = [models.CheckConstraint(condition=Q(start__lt=F("end")), name="not_empty")]

    def __str__(self) -> str:
        return f"{self.start}-{self.end}"
