"""The hourly look for anything to tell."""

from datetime import timedelta

from django.utils import timezone

from crawler.models import Article
from ml.messages import Progress, gettext_noop
from monitor.alerts.hits import raise_hits
from monitor.alerts.mail import STALE_AFTER, send_due_mail
from monitor.dashboards.sieve import Sieve
from monitor.jobs.board import post
from monitor.jobs.models import Job
from monitor.search.models import SavedSearch

INTERVAL = timedelta(hours=1)


def last_check() -> Job | None:
    return Job.objects.filter(kind="alerts").last()


def post_due_check() -> None:
    last = last_check()
    if last and (last.finished_at is None or last.finished_at > timezone.now() - INTERVAL):
        return
    lately = Article.objects.filter(date__gte=timezone.localdate() - STALE_AFTER)
    if lately.exists() or SavedSearch.objects.exists():
        post("alerts")


def raise_alerts() -> int:
    from monitor.alerts.jumps import raise_jumps  # SciPy would slow every command's start

    sieve = Sieve()
    return raise_jumps(sieve) + raise_hits(sieve)


def check(progress: Progress) -> dict[str, object]:
    progress(gettext_noop("Looking for jumps and new hits"), 0, 0)
    return {"raised": raise_alerts(), "mailed": send_due_mail()}
