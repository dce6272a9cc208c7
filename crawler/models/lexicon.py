"""The words that the archive is searched for. `ml` takes them as a value: see `crawler.lexicon`."""

from django.db import models
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _


class Bilingual(models.Model):
    """A term with a fixed slug for files, and a name in each language for pages."""

    slug = models.SlugField(
        _("identifier"), unique=True, help_text=_("In English, as files name it: armenian.")
    )
    name_tr = models.CharField(_("Turkish name"), max_length=100)
    name_en = models.CharField(_("English name"), max_length=100)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name_tr if get_language() == "tr" else self.name_en


class TargetGroup(Bilingual):
    spellings = models.TextField(_("spellings"))
    exceptions = models.TextField(_("exceptions"), blank=True)
    queues = models.BooleanField(_("send articles that name it to volunteers"), default=True)

    class Meta:
        ordering = ["id"]


class Keyword(models.Model):
    """A watch word: it names no group, but articles that use it are worth reading."""

    text = models.CharField(_("word"), max_length=100, unique=True)
    queues = models.BooleanField(_("send articles that use it to volunteers"), default=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.text


class Pattern(models.Model):
    class Family(models.TextChoices):
        AGNOSTIC = "agnostic", _("Against any group")
        SPECIFIC = "specific", _("Against one group")
        PRE = "pre", _("Before the group's name")
        POST = "post", _("After the group's name")
        MISLEADING = "misleading", _("Misleading")

    text = models.CharField(_("words"), max_length=300)
    family = models.CharField(_("family"), max_length=10, choices=Family)
    degree = models.PositiveSmallIntegerField(_("degree"), default=1)
    groups = models.ManyToManyField(TargetGroup, verbose_name=_("groups"), blank=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.text
