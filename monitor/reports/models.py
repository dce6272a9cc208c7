from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from ml.messages import UserError
from monitor.dashboards.forms import FiltersForm
from monitor.dashboards.periods import Period
from monitor.dashboards.selection import Selection

FILTERS = ("group", "category", "outlet", "scope")


class Report(models.Model):
    """A draft is counted afresh whenever it is opened. A published one is read from `editions`."""

    since = models.DateField(_("From"))
    until = models.DateField(_("To"))
    filters = models.JSONField(default=dict, help_text="Of `FILTERS`, as a `Selection` takes them.")
    title_tr = models.CharField(_("Turkish title"), max_length=200, blank=True)
    title_en = models.CharField(_("English title"), max_length=200, blank=True)
    examples = models.JSONField(default=list, help_text="Ids of articles, in the analyst's order.")
    saved_at = models.DateTimeField(auto_now=True)
    published_at = models.DateTimeField(null=True)
    published_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    introduction_tr = models.TextField(_("Turkish introduction"), max_length=20_000, blank=True)
    introduction_en = models.TextField(_("English introduction"), max_length=20_000, blank=True)
    confirmed = models.JSONField(default=list, help_text="Ids of the articles, when published.")
    editions = models.JSONField(default=dict, help_text="A `Document` for each language.")

    class Meta:
        ordering = ["-until", "-id"]
        constraints = [models.CheckConstraint(condition=Q(since__lte=F("until")), name="in_order")]

    def __str__(self) -> str:
        own = self.title_tr if get_language() == "tr" else self.title_en
        return own or gettext("Hate speech in the press")

    def get_absolute_url(self) -> str:
        return reverse("report", args=[self.id])

    @property
    def introduction(self) -> str:
        return self.introduction_tr if get_language() == "tr" else self.introduction_en

    @property
    def period(self) -> Period:
        return Period(self.since, self.until)

    def filter_names(self) -> list[str]:
        """Such as "Target group: Syrians"."""
        fields = FiltersForm().fields if self.filters else {}
        return [
            f"{fields[name].label}: {dict(fields[name].widget.choices).get(key, '?')}"
            for name in FILTERS
            if (key := self.filters.get(name))
        ]

    def selection(self) -> Selection:
        """Refuses a filter that is gone, under which every figure would be a false zero."""
        selection = FiltersForm(self.filters).selection()
        if selection is None:
            raise UserError(
                "The group, category or outlet of this report was removed. "
                "Choose another in a draft."
            )
        return selection.during(self.period)
