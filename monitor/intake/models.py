"""Each import, and what became of each of its rows."""

from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from annotation.wording import translated
from crawler.models import Article, Split
from monitor.jobs.models import Job

_SILENCE = timedelta(minutes=30)
_TABLES = (".csv", ".tsv", ".xlsx", ".xls", ".xlsm", ".ods")


class Upload(models.Model):
    """One import, by command or by browser."""

    class State(models.TextChoices):
        READING = "reading", _("Running")
        DONE = "done", _("Done")
        STOPPED = "stopped", _("Stopped")
        UNDOING = "undoing", _("Being undone")
        UNDONE = "undone", _("Undone")

    WITHDRAWN = (State.UNDOING, State.UNDONE)

    files = models.JSONField(default=list, help_text="Their names.")
    token = models.CharField(max_length=32, blank=True, help_text="Names the folder of copies.")
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    state = models.CharField(max_length=10, choices=State, default=State.READING)
    split = models.CharField(max_length=5, choices=Split, blank=True)
    columns = models.JSONField(default=dict)
    turn = models.PositiveSmallIntegerField(default=0, help_text="Each choice of columns adds one.")
    tables = models.JSONField(default=list, help_text="[file, sheet] of those that a turn reads.")
    labels_before = models.JSONField(default=list, help_text="A Watermark from when it began.")
    outlets_before = models.PositiveBigIntegerField(default=0, help_text="The highest id then.")

    added = models.PositiveIntegerField(default=0, help_text="With those in quarantine.")
    duplicates = models.PositiveIntegerField(default=0)
    quarantined = models.PositiveIntegerField(default=0)
    rejected = models.PositiveIntegerField(default=0)

    created_at = models.DateTimeField(auto_now_add=True)
    touched_at = models.DateTimeField(default=timezone.now)
    undone_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        first, *others = self.files or [gettext("Import")]
        more = ngettext(
            "%(name)s and %(n)s more file", "%(name)s and %(n)s more files", len(others)
        )
        return more % {"name": first, "n": len(others)} if others else str(first)

    @property
    def folder(self) -> Path:
        assert self.token
        return settings.MERCEK_HOME / "uploads" / self.token

    @property
    def loaded(self) -> int:
        return self.added + self.duplicates

    @property
    def is_busy(self) -> bool:
        """A command that was killed could not say so, and is known by its silence."""
        if self.state not in (self.State.READING, self.State.UNDOING):
            return False
        return self.job.is_unfinished if self.job else timezone.now() - self.touched_at < _SILENCE

    @property
    def is_stopped(self) -> bool:
        return not self.is_busy and self.state not in (self.State.DONE, self.State.UNDONE)

    @property
    def questions(self) -> "models.QuerySet[Entry]":
        """The tables that wait for their columns to be chosen."""
        return self.entries.filter(outcome=Entry.Outcome.WAITING)


class Entry(models.Model):
    """A line of an import's report."""

    class Outcome(models.TextChoices):
        ADDED = "added", _("Added")
        DUPLICATE = "duplicate", _("Duplicate")
        QUARANTINED = "quarantined", _("Quarantined")
        REJECTED = "rejected", _("Rejected")
        REMARK = "remark", _("Note")
        WAITING = "waiting", _("Awaits columns")

    NEW = (Outcome.ADDED, Outcome.QUARANTINED)

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="entries", db_index=False)
    turn = models.PositiveSmallIntegerField(default=0)
    outcome = models.CharField(max_length=12, choices=Outcome)
    article = models.ForeignKey(Article, models.SET_NULL, null=True, related_name="+")
    file = models.TextField()
    sheet = models.TextField(blank=True)
    line = models.PositiveIntegerField(null=True)
    page = models.PositiveIntegerField(null=True)
    template = models.TextField(blank=True, help_text="A message whose fields are in `values`.")
    values = models.JSONField(null=True)
    preview = models.JSONField(null=True, help_text="Of a table that waits.")

    # Undoing another import needs these, to leave the article as this one would have.
    labels = models.JSONField(null=True)
    split = models.CharField(max_length=5, choices=Split, blank=True)
    earlier_split = models.CharField(max_length=5, choices=Split, blank=True)

    class Meta:
        ordering = ["id"]
        indexes = [
            models.Index(fields=["upload", "id"], name="report_in_order"),
            models.Index(fields=["upload", "outcome", "id"], name="report_by_outcome"),
            models.Index(fields=["upload", "id"], condition=~Q(template=""), name="report_reasons"),
        ]

    def __str__(self) -> str:
        """As a terminal shows it. A file's own fault names the file already."""
        is_whole_file = not (self.line or self.page or self.sheet)
        named = is_whole_file and self.file in (self.values or {}).values()
        return self.reason if named else f"{self.place}: {self.reason}"

    @property
    def reason(self) -> str:
        return translated(self.template, self.values or {}) if self.template else ""

    @property
    def place(self) -> str:
        if self.file.lower().endswith(_TABLES):
            line = gettext("row %(n)s")
        elif self.file.lower().endswith(".json"):
            line = gettext("record %(n)s")
        else:
            line = gettext("line %(n)s")
        parts = ((gettext("sheet %(n)s"), self.sheet), (gettext("page %(n)s"), self.page))
        named = [words % {"n": n} for words, n in (*parts, (line, self.line)) if n]
        return ", ".join([self.file, *named])
