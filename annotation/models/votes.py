"""What coders said of articles. A vote is added or undone, and never rewritten."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from crawler.models import Article


class Verdict(models.TextChoices):
    HATEFUL = "hateful", _("Hateful")
    NOT_HATEFUL = "not_hateful", _("Not hateful")
    UNSURE = "unsure", _("Unsure")
    UNREADABLE = "unreadable", _("Unreadable")


HATEFUL_OR_NOT: dict[str, bool] = {Verdict.HATEFUL: True, Verdict.NOT_HATEFUL: False}


class Vote(models.Model):
    """One coder's verdict. An imported vote has no coder."""

    article = models.ForeignKey(Article, models.PROTECT, related_name="votes")
    coder = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="votes", db_index=False
    )
    position = models.PositiveSmallIntegerField(help_text="0 for the first coder, and so on.")
    verdict = models.CharField(max_length=12, choices=Verdict)
    independent = models.BooleanField(help_text="Blind or imported, so it counts for agreement.")
    suggested = models.BooleanField(null=True, help_text="The suggestion shown, if one was.")
    seconds = models.FloatField(null=True)
    note = models.TextField(blank=True)
    token = models.UUIDField(null=True, help_text="Drawn by the browser, so that it can resend.")
    cast_at = models.DateTimeField(auto_now_add=True)
    undone_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["article", field], condition=Q(undone_at=None), name=f"one_vote_per_{field}"
            )
            for field in ("coder", "position")
        ]
        indexes = [models.Index(fields=["coder", "cast_at", "undone_at"], name="own_votes")]

    def __str__(self) -> str:
        return self.get_verdict_display()
