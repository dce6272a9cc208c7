"""What blind coders were not shown."""

from django.db import models

from crawler.models import Article


class WithheldSuggestion(models.Model):
    """The suggestion as it stood at a blind vote. The queue's own is replaced by later models."""

    article = models.OneToOneField(
        Article, models.PROTECT, primary_key=True, related_name="withheld_suggestion"
    )
    flagged = models.BooleanField()

    def __str__(self) -> str:
        return str(self.article_id)
