"""What each coder would rather not read, and how much at a time."""

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from crawler.models import Article, TargetGroup


class Preferences(models.Model):
    """A coder who has never changed theirs has no row, and gets the defaults."""

    coder = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )
    daily_cap = models.PositiveIntegerField(
        _("articles a day, at most"),
        default=300,
        validators=[MinValueValidator(1), MaxValueValidator(100_000)],
        help_text=_("The desk then closes until midnight."),
    )
    break_after = models.PositiveSmallIntegerField(
        _("minutes until a break"),
        default=45,
        validators=[MinValueValidator(5), MaxValueValidator(240)],
        help_text=_("The reminder comes between two articles. Five minutes away count as a break."),
    )
    avoided = models.ManyToManyField(
        TargetGroup,
        verbose_name=_("groups that I would rather not read about"),
        blank=True,
        related_name="+",
        help_text=_("Articles that name them go to others. No other page shows your choice."),
    )

    def __str__(self) -> str:
        return str(self.coder_id)


class Skip(models.Model):
    """The coder left this article to others."""

    coder = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False
    )
    article = models.ForeignKey(Article, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["coder", "article"], name="skipped_once")]

    def __str__(self) -> str:
        return f"{self.coder_id}: {self.article_id}"
