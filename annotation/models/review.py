"""What analysts say and do around a decision."""

from django.conf import settings
from django.db import models

from annotation.models.labels import Decision
from crawler.models import Article


class Comment(models.Model):
    article = models.ForeignKey(Article, models.PROTECT, related_name="comments")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    written_at = models.DateTimeField(auto_now_add=True)
    text = models.TextField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.text


class Reopening(models.Model):
    """An analyst withdrew a decision. From then on only an analyst decides its article."""

    decision = models.OneToOneField(
        Decision, models.PROTECT, primary_key=True, related_name="reopening"
    )
    analyst = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    reopened_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return str(self.decision_id)
