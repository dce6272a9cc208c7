from django.db import models

from crawler.models import Article, TargetGroup


class Change(models.Model):
    """Something that is counted has changed about an article. Triggers write these."""

    article = models.BigIntegerField(help_text="No foreign key, as the article may be gone.")
    token = models.BigIntegerField(help_text="Random. An id alone comes again after a rollback.")

    def __str__(self) -> str:
        return f"{self.id}: {self.article}"


class PatternSearch(models.Model):
    """A flagged or confirmed article was searched for patterns."""

    article = models.OneToOneField(Article, models.CASCADE, primary_key=True, related_name="+")
    lexicon = models.CharField(max_length=32, help_text="A digest of the lexicon that was used.")

    def __str__(self) -> str:
        return str(self.article_id)


class PatternUse(models.Model):
    """The article uses a hostile pattern against a group."""

    article = models.ForeignKey(Article, models.CASCADE, related_name="+")
    group = models.ForeignKey(TargetGroup, models.CASCADE, related_name="+", db_index=False)
    pattern = models.TextField(help_text="Its line in the lexicon.")
    words = models.TextField(help_text="As the article has them.")

    def __str__(self) -> str:
        return self.words
