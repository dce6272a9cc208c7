"""What volunteers are told to look for."""

from django.conf import settings
from django.db import models
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

MAX_LENGTH = 50_000


class Guideline(models.Model):
    """One version, in Markdown. Versions are only added, and the last one is in force."""

    number = models.PositiveIntegerField(primary_key=True)
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    saved_at = models.DateTimeField(auto_now_add=True)
    restores = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    summary = models.CharField(_("What did you change?"), max_length=200, blank=True)
    text_tr = models.TextField(_("Turkish text"), max_length=MAX_LENGTH)
    text_en = models.TextField(_("English text"), max_length=MAX_LENGTH, blank=True)

    class Meta:
        get_latest_by = "number"

    def __str__(self) -> str:
        return str(self.number)

    @property
    def language(self) -> str:
        """The reader's, if the guideline was written in it."""
        return "en" if self.text_en and get_language() != "tr" else "tr"

    @property
    def lines(self) -> tuple[list[str], list[str]]:
        """Of the Turkish and the English text. Browsers send line ends of their own."""
        return self.text_tr.splitlines(), self.text_en.splitlines()

    @property
    def text(self) -> str:
        return self.text_en if self.language == "en" else self.text_tr
