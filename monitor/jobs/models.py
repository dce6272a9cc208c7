import math

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.timesince import timeuntil
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from annotation.wording import translated
from monitor.jobs.kinds import KINDS


class Job(models.Model):
    class State(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        RUNNING = "running", _("Running")
        DONE = "done", _("Done")
        FAILED = "failed", _("Failed")
        CANCELLED = "cancelled", _("Cancelled")

    UNFINISHED = (State.WAITING, State.RUNNING)

    kind = models.CharField(max_length=20)
    parameters = models.JSONField(default=dict)
    subject = models.CharField(max_length=255, blank=True, help_text="What it is about, in words.")
    requested_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING, db_index=True)
    attempt = models.PositiveSmallIntegerField(default=0, help_text="Only the latest may write.")
    crashes = models.PositiveSmallIntegerField(default=0)
    leased_until = models.DateTimeField(null=True)

    stage = models.TextField(blank=True)
    steps_done = models.PositiveIntegerField(default=0)
    steps = models.PositiveIntegerField(default=0)
    stage_ends_at = models.DateTimeField(null=True, help_text="At the pace of its steps so far.")
    curve = models.JSONField(default=list, help_text="The losses of a training run so far.")
    failure = models.TextField(blank=True, help_text="A message whose fields are in `result`.")
    result = models.JSONField(default=dict)

    created_at = models.DateTimeField(auto_now_add=True)
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        title = gettext(KINDS[self.kind].title)
        return f"{title}: {self.subject}" if self.subject else title

    @property
    def is_unfinished(self) -> bool:
        return self.state in self.UNFINISHED

    @property
    def outcome(self) -> str:
        """What came of it, or why it failed, in the reader's language."""
        if self.state not in (self.State.DONE, self.State.FAILED):
            return ""
        summary = self.result.get("summary", KINDS[self.kind].summary)
        return translated(self.failure or summary, self.result)

    @property
    def time_left(self) -> str:
        """Until the stage ends, in words. Empty if its steps give no estimate."""
        now = timezone.now()
        if self.stage_ends_at is None or self.stage_ends_at <= now:
            return ""
        if (seconds := math.ceil((self.stage_ends_at - now).total_seconds())) <= 90:
            return gettext("%(n)s s") % {"n": seconds}
        return timeuntil(self.stage_ends_at, now)

    @property
    def seconds(self) -> float | None:
        if self.started_at and self.finished_at:
            return (self.finished_at - self.started_at).total_seconds()
        return None
