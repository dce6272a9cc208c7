from pathlib import Path

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext

from crawler.models import Article, TargetGroup


class ModelVersion(models.Model):
    """A trained model. The files are in its folder, as `python -m ml` reads them."""

    name = models.CharField(max_length=40)
    folder_name = models.CharField(max_length=32, unique=True)
    active = models.BooleanField(default=False)
    trained_at = models.DateTimeField(auto_now_add=True)
    manifest = models.JSONField()
    test_scores = models.JSONField()
    rival_scores = models.JSONField(null=True, help_text="The then active one's, on the same test.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["active"], condition=Q(active=True), name="one_active")
        ]

    def __str__(self) -> str:
        return gettext("%(name)s, version %(number)s") % {"name": self.name, "number": self.id}

    @property
    def folder(self) -> Path:
        return settings.MERCEK_HOME / "models" / self.folder_name


class Prediction(models.Model):
    """What a model last thought of an article. It is never a decision."""

    article = models.OneToOneField(
        Article, models.CASCADE, primary_key=True, related_name="prediction"
    )
    version = models.ForeignKey(
        ModelVersion, models.PROTECT, null=True, help_text="None: patterns."
    )
    score = models.FloatField()
    flagged = models.BooleanField(db_index=True)
    evidence = models.JSONField(default=list, help_text="[start, end], best first.")

    def __str__(self) -> str:
        return f"{self.article_id}: {self.score:.2f}"


class PredictedGroup(models.Model):
    """The prediction for one of the groups that the article names."""

    article = models.ForeignKey(Article, models.CASCADE, related_name="predicted_groups")
    group = models.ForeignKey(TargetGroup, models.CASCADE, related_name="+")
    score = models.FloatField()
    flagged = models.BooleanField()

    class Meta:
        ordering = ["-score"]

    def __str__(self) -> str:
        return f"{self.group}: {self.score:.2f}"
