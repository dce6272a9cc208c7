from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from crawler.models import TargetGroup
from monitor.dashboards import wording
from monitor.dashboards.periods import Period
from monitor.dashboards.selection import Selection
from monitor.search.models import SavedSearch


class Alert(models.Model):
    """A group's jump, for every analyst, or a saved search's new hits, for its owner."""

    group = models.ForeignKey(TargetGroup, models.CASCADE, null=True, related_name="+")
    search = models.ForeignKey(SavedSearch, models.CASCADE, null=True, related_name="+")
    raised_at = models.DateTimeField(auto_now_add=True)
    count = models.PositiveIntegerField(default=0, help_text="Flagged stories, or new articles.")

    since = models.DateField(null=True)
    until = models.DateField(null=True)
    scored = models.PositiveIntegerField(default=0, help_text="Stories that name the group.")
    usual_share = models.FloatField(default=0)

    hits = models.JSONField(default=list, help_text="Ids of articles.")

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.CheckConstraint(
                condition=Q(group=None, search__isnull=False) | Q(group__isnull=False, search=None),
                name="of_one_kind",
            )
        ]

    def __str__(self) -> str:
        if self.group:
            return gettext("%(group)s: the flagged share has jumped") % {"group": self.group}
        return gettext("New hits for “%(search)s”") % {"search": self.search}

    def get_absolute_url(self) -> str:
        return reverse("alert", args=[self.id])

    @property
    def period(self) -> Period:
        assert self.since
        assert self.until
        return Period(self.since, self.until)

    @property
    def selection(self) -> Selection:
        """The articles of a jump."""
        assert self.group
        return Selection("flagged", group=self.group.slug).during(self.period)

    @property
    def details(self) -> str:
        count = wording.number(self.count)
        if self.search_id:
            text = ngettext("%(n)s new article matches.", "%(n)s new articles match.", self.count)
            return text % {"n": count}
        return gettext(
            "%(period)s: %(flagged)s of %(scored)s distinct stories about the group were flagged "
            "(%(share)s). The usual share is %(usual)s."
        ) % {
            "period": self.period,
            "flagged": count,
            "scored": wording.number(self.scored),
            "share": wording.percent(self.count / max(self.scored, 1)),
            "usual": wording.percent(self.usual_share),
        }


class Receipt(models.Model):
    """What became of an alert for one analyst."""

    alert = models.ForeignKey(Alert, models.CASCADE, related_name="receipts", db_index=False)
    reader = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    seen = models.BooleanField(default=False)
    dismissed = models.BooleanField(default=False)
    mailed = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["alert", "reader"], name="one_receipt")]

    def __str__(self) -> str:
        return f"{self.alert_id}: {self.reader_id}"


class Subscription(models.Model):
    """An analyst asked for the daily mail."""

    reader = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )
    active = models.BooleanField(_("Send me new alerts by email, once a day"), default=False)
    address = models.EmailField(_("Email address"), blank=True)
    language = models.CharField(max_length=5)
    site = models.URLField(help_text="Where they had the app open, for want of MERCEK_URL.")
    sent_on = models.DateField(null=True)

    def __str__(self) -> str:
        return self.address


class KnownHits(models.Model):
    """All that a saved search has matched so far. An old article can come to match, too."""

    search = models.OneToOneField(SavedSearch, models.CASCADE, primary_key=True, related_name="+")
    parameters = models.TextField(help_text="The search's, when these were found.")
    bits = models.BinaryField(help_text="One for each article id.")

    def __str__(self) -> str:
        return self.parameters


class Scorer(models.Model):
    """What flags articles, as last noticed. There is one row."""

    signature = models.CharField(max_length=50)
    since = models.DateField(null=True, help_text="None: from the start.")

    def __str__(self) -> str:
        return self.signature
