"""What the crawls of a source have done, and what they have still to do."""

from datetime import timedelta

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from crawler.models.sources import Source
from crawler.problems import Problem

MAX_ATTEMPTS = 9


class Crawl(models.Model):
    """One run over one source. One that never finished is running, or its process died."""

    class Fault(models.TextChoices):
        UNREACHABLE = "unreachable", _("Can't be read")
        LOGIN = "login", _("Login lost")
        RUBBISH = "rubbish", _("Returns rubbish")
        PAUSED = "paused", _("Asked to wait")

    source = models.ForeignKey(Source, models.CASCADE, related_name="crawls")
    started_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)
    read = models.PositiveIntegerField(default=0, help_text="Pages or files.")
    failed = models.PositiveIntegerField(default=0, help_text="Of those tried for the first time.")
    added = models.PositiveIntegerField(default=0)
    errors = models.PositiveIntegerField(default=0)
    fault = models.CharField(max_length=12, choices=Fault, blank=True)
    failure = models.JSONField(default=list, help_text="The fault in words, and then its cause.")
    first_problems = models.JSONField(default=list)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{self.source_id}: {self.started_at}"

    @property
    def why_failed(self) -> str:
        return " ".join(str(Problem(*stored)) for stored in self.failure)

    @property
    def problems(self) -> list[Problem]:
        return [Problem(*stored) for stored in self.first_problems]


class Pending(models.Model):
    """A page to fetch or, with no address, an archive's day to list.

    It is noted before the work and removed after it, so a crash loses nothing, and a page that
    fails is tried again when its feed has long forgotten it.
    """

    source = models.ForeignKey(Source, models.CASCADE, related_name="pending", db_index=False)
    url = models.TextField(blank=True)
    day = models.DateField(null=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(default=timezone.now)
    title = models.TextField(blank=True)
    author = models.TextField(blank=True)
    is_column = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["source", "attempts", "-day"], name="pending_in_turn")]
        constraints = [
            models.UniqueConstraint(
                fields=["source", "url"], condition=~models.Q(url=""), name="page_pending_once"
            ),
            models.UniqueConstraint(
                fields=["source", "day"], condition=models.Q(url=""), name="day_pending_once"
            ),
        ]

    def __str__(self) -> str:
        return self.url or str(self.day)

    def postpone(self) -> None:
        """To the next crawl, and then by 1, 3, 7 and up to 127 hours."""
        Pending.objects.filter(id=self.id).update(
            attempts=self.attempts + 1,
            due_at=timezone.now() + timedelta(hours=2**self.attempts - 1),
        )


class Feed(models.Model):
    """How one of a site's feeds answered last."""

    source = models.ForeignKey(Source, models.CASCADE, related_name="feeds")
    address = models.TextField()
    etag = models.TextField(blank=True)
    last_modified = models.TextField(blank=True)
    entries = models.PositiveIntegerField(default=0)
    newest = models.DateField(null=True)
    listed_at = models.DateTimeField(default=timezone.now, help_text="Last read without errors.")
    failure = models.JSONField(default=list)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["source", "address"], name="feed_once")]

    def __str__(self) -> str:
        return self.address

    @property
    def why_failed(self) -> str:
        return Problem(*self.failure).words if self.failure else ""


class DroppedFile(models.Model):
    """A file of a watched folder, as it was when it was read."""

    source = models.ForeignKey(Source, models.CASCADE, related_name="files", db_index=False)
    name = models.TextField()
    stamp = models.TextField(help_text="Its size and its time, which change if it is replaced.")
    failure = models.JSONField(default=list)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["source", "name"], name="dropped_once")]

    def __str__(self) -> str:
        return self.name

    @property
    def why_failed(self) -> str:
        return Problem(*self.failure).words if self.failure else ""
