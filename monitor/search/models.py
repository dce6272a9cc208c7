from django.conf import settings
from django.db import models
from django.http import QueryDict
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from monitor.dashboards.forms import ArticlesForm
from monitor.dashboards.selection import Selection

LONGEST_NAME = 100


class SavedSearch(models.Model):
    """A query and its filters, kept under a name for the analyst who saved it."""

    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="saved_searches"
    )
    name = models.CharField(_("name"), max_length=LONGEST_NAME)
    parameters = models.TextField(help_text="The query string of its list of articles.")
    saved_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "name"], name="saved_once")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"{reverse('articles')}?{self.parameters}"

    def selection(self) -> Selection | None:
        """None if a filter names something that is gone, such as an outlet of an undone import."""
        return ArticlesForm(QueryDict(self.parameters)).selection()
