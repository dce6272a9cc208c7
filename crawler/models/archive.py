"""Articles, and where they were printed."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.text import Truncator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from crawler.models.lexicon import Keyword, TargetGroup
from crawler.models.sources import Source
from ml.mentions import Mention
from ml.ocr import CRITERIA


class Scope(models.TextChoices):
    NATIONAL = "national", _("National")
    REGIONAL = "regional", _("Regional")
    LOCAL = "local", _("Local")


class Split(models.TextChoices):
    TRAIN = "train"
    DEV = "dev"
    TEST = "test"


class OcrStatus(models.TextChoices):
    CLEAN = "clean", _("Clean")
    DAMAGED = "damaged", _("Damaged")
    JOINED = "joined", _("Columns were joined")
    FOREIGN = "foreign", _("Not Turkish")


class Outlet(models.Model):
    name = models.CharField(_("name"), max_length=200)
    key = models.CharField(max_length=200, unique=True, help_text="Its first name, folded.")
    scope = models.CharField(_("scope"), max_length=10, choices=Scope, blank=True)
    city = models.CharField(_("city"), max_length=100, blank=True)

    def __str__(self) -> str:
        return self.name


class Spelling(models.Model):
    """Another name of an outlet, after a merger or a change of name."""

    outlet = models.ForeignKey(Outlet, models.CASCADE, related_name="spellings")
    name = models.CharField(max_length=200)
    key = models.CharField(max_length=200, unique=True)

    def __str__(self) -> str:
        return self.name


class Scan(models.Model):
    """An image of the printed article, stored under its own hash."""

    file = models.FileField(unique=True)
    content_type = models.CharField(max_length=20)

    def __str__(self) -> str:
        return str(self.file)


class Article(models.Model):
    # Long columns come last, so that SQLite can count and list without paging through them.
    outlet = models.ForeignKey(Outlet, models.PROTECT, null=True, related_name="articles")
    date = models.DateField(null=True, db_index=True)
    quarantined = models.BooleanField(default=False)
    split = models.CharField(max_length=5, choices=Split)
    scope = models.CharField(max_length=10, choices=Scope, blank=True)
    source = models.ForeignKey(Source, models.PROTECT, null=True, related_name="articles")
    scan = models.ForeignKey(Scan, models.PROTECT, null=True, related_name="articles")
    added_at = models.DateTimeField(auto_now_add=True)
    fingerprint = models.CharField(max_length=32, unique=True, help_text="Equal for exact repeats.")
    cluster = models.CharField(max_length=32, db_index=True, help_text="Equal for the same story.")
    ocr_status = models.CharField(max_length=10, choices=OcrStatus)
    ocr_score = models.FloatField(null=True)
    ocr_failures = models.JSONField(default=list, help_text="Names of the criteria that it failed.")
    external_id = models.JSONField(null=True, help_text="The source's own id, a number or a text.")
    type = models.TextField(blank=True)
    author = models.TextField(blank=True)
    url = models.TextField(blank=True)
    page = models.TextField(blank=True)
    language = models.TextField(blank=True)
    title = models.TextField(blank=True)
    mentions = models.JSONField(default=dict, help_text="[group, start, end], for title and text.")
    text = models.TextField(blank=True)
    original_text = models.TextField(null=True, help_text="As it came, if it differs.")  # noqa: DJ001

    groups = models.ManyToManyField(TargetGroup, through="NamedGroup", related_name="articles")
    keywords = models.ManyToManyField(Keyword, related_name="articles")

    class Meta:
        indexes = [models.Index(fields=["id"], condition=Q(quarantined=True), name="quarantine")]

    def __str__(self) -> str:
        return Truncator(self.title or self.text[:200]).chars(110) or gettext("(no text)")

    @property
    def ocr_reasons(self) -> list[str]:
        if not self.text.strip():
            return [gettext("The OCR found no text.")]
        return [gettext(CRITERIA[name]) for name in self.ocr_failures]

    def mentions_in(self, part: str) -> list[Mention]:
        """The group names in its "title" or its "text"."""
        return [Mention(*mention) for mention in self.mentions[part]]

    def draw(self, purpose: str) -> float:
        """A number from 0 to 1 that is as good as random, and the same on every run."""
        return stable_draw(f"{purpose}:{self.fingerprint}")


class NamedGroup(models.Model):
    """The article's title or text names the group."""

    article = models.ForeignKey(Article, models.CASCADE, related_name="+", db_index=False)
    group = models.ForeignKey(TargetGroup, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["article", "group"], name="named_once")]

    def __str__(self) -> str:
        return f"{self.article_id}: {self.group}"


class Signature(models.Model):
    """An article's MinHash, by which `crawler.stories` finds its later copies."""

    article = models.OneToOneField(Article, models.CASCADE, primary_key=True, related_name="+")
    value = models.BinaryField()

    def __str__(self) -> str:
        return str(self.article_id)


class LanguageModel(models.Model):
    """A model for the OCR filter that was built from this archive. The newest one is used."""

    name = models.CharField(max_length=32, unique=True)
    articles = models.PositiveIntegerField()
    built_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    @property
    def folder(self) -> Path:
        return settings.MERCEK_HOME / "language-models" / self.name


def stable_draw(seed: str) -> float:
    return int.from_bytes(hashlib.sha256(seed.encode()).digest()[:6]) / 2**48
