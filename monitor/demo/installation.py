"""Setting the demo up: its source, its accounts and its earlier votes."""

import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta

from django.conf import settings
from django.utils import timezone

from annotation.models import Assignment, QueueItem
from annotation.queue import UNRANKED
from crawler.models import Source
from ml.messages import UserError
from monitor.accounts.models import User
from monitor.accounts.roles import Role
from monitor.demo.archive import SELECTORS, Archive
from monitor.demo.samples import Sample, samples
from monitor.intake.pipeline import take_in
from monitor.intake.schedule import post_crawl
from monitor.jobs.models import Job

SOURCE = "Örnek kupür arşivi"
SECONDS_BETWEEN_ARRIVALS = 90

# The blind share needs a second coder.
_ACCOUNTS = {
    "admin": Role.ADMIN,
    "analyst": Role.ANALYST,
    "volunteer": Role.VOLUNTEER,
    "volunteer2": Role.VOLUNTEER,
}


@dataclass
class FirstCrawl:
    job: Job
    today: date

    def finish(self) -> bool:
        """Once the worker has crawled the archive, give its articles their earlier votes."""
        self.job.refresh_from_db()
        if self.job.state == Job.State.FAILED:
            raise UserError(
                "The demo's archive could not be crawled. %(cause)s", cause=self.job.outcome
            )
        if self.job.state == Job.State.DONE:
            records = (sample.record(self.today) for sample in samples())
            take_in([record for record in records if record.has_labels])
            _fill_blind_share()
        return self.job.state == Job.State.DONE


@contextmanager
def crawling() -> Iterator[FirstCrawl]:
    """Serve the archive, and ask for it to be crawled. Today's papers come in one by one."""
    everything = sorted(samples(), key=lambda sample: -sample.days_ago)
    earlier = sum(sample.days_ago > 0 for sample in everything)
    span = timedelta(everything[0].days_ago)
    started = time.monotonic()

    def published() -> list[Sample]:
        return everything[
            : earlier + 1 + int(time.monotonic() - started) // SECONDS_BETWEEN_ARRIVALS
        ]

    # A later run keeps the first one's dates, or every article would be a new one.
    marker = settings.MERCEK_HOME / "first-run"
    if not marker.exists():
        marker.write_text(timezone.localdate().isoformat())
    today = date.fromisoformat(marker.read_text())
    with Archive(published, today).serving() as address:
        source, _ = Source.objects.update_or_create(
            name=SOURCE,
            defaults={
                "list_address": address,
                "first_day": today - span,
                "interval": 1,
                "proven_list": "",
                "delay": 0,
                **SELECTORS,
            },
        )
        if source.listed_at:  # by an earlier run, whose addresses named another port
            unfinished, _ = source.pending.all().delete()
            first_run = datetime.fromtimestamp(marker.stat().st_mtime, UTC)
            source.listed_at = None if unfinished else first_run
            source.save()
        yield FirstCrawl(post_crawl(source), today)


def _fill_blind_share() -> None:
    """So few articles wait that the draw may miss them all, and leave a second coder nothing."""
    if Assignment.objects.exclude(coder=None).exists():
        return
    waiting = QueueItem.objects.filter(state=QueueItem.State.VOTING)
    missing = (
        round(settings.MERCEK_BLIND_SHARE * waiting.count()) - waiting.filter(blind=True).count()
    )
    in_order = Assignment.objects.filter(item__in=waiting.filter(blind=False)).order_by("-priority")
    for first in list(in_order)[2::4][: max(missing, 0)]:
        waiting.filter(article=first.item_id).update(blind=True)
        Assignment.objects.create(item=first.item, position=1)
        first.item.assignments.update(priority=UNRANKED)


def make_accounts() -> dict[str, str]:
    """New passwords on every start, as only their hashes are kept."""
    passwords = {name: secrets.token_hex(8) for name in _ACCOUNTS}
    for name, role in _ACCOUNTS.items():
        user, _ = User.objects.get_or_create(username=name)
        user.set_password(passwords[name])
        user.is_active = True
        user.save()
        user.give_role(role)
    return passwords


def erase() -> None:
    for path in settings.MERCEK_HOME.iterdir():
        if path.name.startswith("mercek.sqlite3") or path.name == "first-run":
            path.unlink()
        elif path.name in ("scans", "models", "language-models", "uploads"):
            shutil.rmtree(path)
