"""What waits to be read, and by whom."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from crawler.models import Article


class QueueItem(models.Model):
    """An article that people were asked to judge."""

    class Reason(models.TextChoices):
        RANDOM = "random", _("Drawn at random")
        GROUP = "group", _("Names a target group")
        KEYWORD = "keyword", _("Uses a watch word")
        MODEL = "model", _("Flagged")
        SEARCH = "search", _("Sent from a search")
        IMPORTED = "imported", _("Imported with votes")
        REOPENED = "reopened", _("Reopened")

    class State(models.TextChoices):
        VOTING = "voting", _("Awaits a vote")
        REVIEW = "review", _("Awaits review")
        DECIDED = "decided", _("Decided")
        SET_ASIDE = "set_aside", _("Set aside unread")

    article = models.OneToOneField(
        Article, models.PROTECT, primary_key=True, related_name="queue_item"
    )
    reason = models.CharField(max_length=10, choices=Reason)
    state = models.CharField(max_length=10, choices=State, default=State.VOTING, db_index=True)
    blind = models.BooleanField(default=False, help_text="Two coders, and no suggestion.")
    queued_at = models.DateTimeField(auto_now_add=True)
    suggestion = models.JSONField(null=True)

    def __str__(self) -> str:
        return str(self.article_id)


SEALED = Q(blind=True, state=QueueItem.State.VOTING)
"""Until both blind votes are in, nobody sees either, and nobody decides the article."""


class Assignment(models.Model):
    """One reading of an article. A coder holds it under a lease, so abandoned ones return."""

    item = models.ForeignKey(QueueItem, models.CASCADE, related_name="assignments", db_index=False)
    position = models.PositiveSmallIntegerField(
        help_text="0 for the first coder, 1 for the second."
    )
    priority = models.FloatField(default=0)
    coder = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, db_index=False)
    leased_until = models.DateTimeField(null=True)
    turn = models.IntegerField(default=0, help_text="Orders the articles in one coder's hand.")
    done = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["item", "position"], name="assigned_once")]
        indexes = [
            models.Index(fields=["-priority", "id"], condition=Q(done=False), name="most_urgent"),
            models.Index(fields=["coder"], condition=Q(done=False), name="in_hand"),
        ]

    def __str__(self) -> str:
        return f"{self.item_id}/{self.position}"
