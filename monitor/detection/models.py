from pathlib import Path

from django.conf import settings
from django.db import models
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext

from crawler.models import Article, TargetGroup


def models_folder() -> Path:
    return settings.MERCEK_HOME / "models"


class ModelVersion(models.Model):
    """A trained model. The files are in its folder, as `python -m ml` reads them."""

    name = models.CharField(max_length=40)
    folder_name = models.CharField(max_length=32, unique=True)
    has_files = models.BooleanField(default=True)
    active = models.BooleanField(default=False)
    replaced = models.ForeignKey(
        "self", models.PROTECT, null=True, help_text="What it took over from. None: patterns."
    )
    trained_at = models.DateTimeField(auto_now_add=True)
    inputs = models.CharField(max_length=64, default="", help_text="Data, lexicon and settings.")
    last_decision = models.BigIntegerField(default=0, help_text="Those after it are new to it.")
    manifest = models.JSONField()
    test_scores = models.JSONField()
    card = models.JSONField(default=dict)
    random_share = models.JSONField(default=dict, help_text="Results on that part of the test.")
    contest = models.JSONField(default=dict, help_text="Against what was active at the time.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["active"], condition=Q(active=True), name="one_active")
        ]

    def __str__(self) -> str:
        return gettext("%(name)s, version %(number)s") % {"name": self.name, "number": self.id}

    @property
    def folder(self) -> Path:
        return models_folder() / self.folder_name

    def unseen(self, articles: QuerySet[Article]) -> QuerySet[Article]:
        """Those whose story it did not learn from, in this paper or another."""
        learnt = Learnt.objects.filter(version=self, article=OuterRef("id"))
        copies = Article.objects.filter(Exists(learnt), cluster=OuterRef("cluster"))
        return articles.filter(~Exists(copies))


class Learnt(models.Model):
    """An article that a version was trained or calibrated on.

    Its cluster is looked up when needed, as clusters may merge and articles may change split.
    """

    version = models.ForeignKey(ModelVersion, models.CASCADE, related_name="+", db_index=False)
    article = models.ForeignKey(Article, models.CASCADE, related_name="+", db_index=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["version", "article"], name="learnt_once")]

    def __str__(self) -> str:
        return f"{self.version_id}: {self.article_id}"


class Schedule(models.Model):
    """The standing order to retrain. There is at most one."""

    every = models.PositiveIntegerField(help_text="So many new decisions start a run.")
    model = models.CharField(max_length=40)
    options = models.JSONField(default=dict)
    last_decision = models.BigIntegerField(default=0, help_text="When it last started a run.")

    def __str__(self) -> str:
        return f"{self.model}: {self.every}"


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
    attention = models.JSONField(default=list, help_text="[start, end, weight], from han alone.")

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


class HeldOutScore(models.Model):
    """The active model's score for an article that it did not learn from. Triage rests on these.

    A `Prediction` won't do: a decided article keeps the one that its coders saw.
    """

    article = models.OneToOneField(Article, models.CASCADE, primary_key=True, related_name="+")
    version = models.ForeignKey(ModelVersion, models.CASCADE, related_name="+")
    score = models.FloatField()

    def __str__(self) -> str:
        return f"{self.article_id}: {self.score:.2f}"


class Triage(models.Model):
    """The recall that an admin chose. There is one while triage is on."""

    recall = models.FloatField()

    def __str__(self) -> str:
        return str(self.recall)


class Recalled(models.Model):
    """Someone brought this article back to the desk, so triage leaves it alone."""

    article = models.OneToOneField(Article, models.CASCADE, primary_key=True, related_name="+")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return str(self.article_id)
