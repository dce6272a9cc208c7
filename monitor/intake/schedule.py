"""When sources are crawled, and the jobs that do it."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from crawler.models import Crawl, Source
from crawler.problems import Problem
from ml.messages import UserError
from monitor.jobs.board import post
from monitor.jobs.models import Job

AFTER_REFUSED_LOGIN = timedelta(hours=6)
"""Archives lock an account whose password is tried again and again."""

JOBS_KEPT = timedelta(days=7)
"""The source's own history lasts longer."""


def crawl_jobs(source: Source) -> QuerySet[Job]:
    return Job.objects.filter(kind=_kind(source), parameters__source_id=source.id)


def post_crawl(source: Source, by: int | None = None, **how: object) -> Job:
    return post(_kind(source), subject=source.name, by=by, source_id=source.id, **how)


def crawl_afresh(source: Source, by: int | None) -> Job:
    """Crawl now, and try again all that has failed, since its cause may have been mended."""
    source.pending.filter(attempts__gt=0).update(attempts=0)
    source.files.exclude(failure=[]).update(stamp="")
    return post_crawl(source, by)


def post_due_crawls() -> None:
    now = timezone.now()
    for source in Source.objects.filter(enabled=True).exclude(paused_until__gt=now):
        last = crawl_jobs(source).last()
        if last is None or (last.finished_at and last.finished_at + _rest(source) <= now):
            crawl_jobs(source).filter(finished_at__lt=now - JOBS_KEPT).delete()
            post_crawl(source)


def source_of_job(source_id: int) -> Source:
    if source := Source.objects.filter(id=source_id).first():
        return source
    raise UserError("The source was removed.")


def summary(crawl: Crawl) -> dict[str, object]:
    """The result of a crawl's job, which fails if the crawl did."""
    if crawl.fault:
        raise Problem(*crawl.failure[0]).error
    return {"added": crawl.added}


def _kind(source: Source) -> str:
    return "folder" if source.kind == Source.Kind.FOLDER else "crawl"


def _rest(source: Source) -> timedelta:
    interval = timedelta(minutes=source.interval)
    is_locked_out = source.crawls.values_list("fault", flat=True).first() == Crawl.Fault.LOGIN
    return max(interval, AFTER_REFUSED_LOGIN) if is_locked_out else interval
