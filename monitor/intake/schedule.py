"""When sources are crawled."""

from datetime import timedelta

from django.utils import timezone

from crawler.models import Source
from monitor.jobs.board import post
from monitor.jobs.models import Job


def last_crawl(source: Source) -> Job | None:
    return Job.objects.filter(kind="crawl", parameters__source_id=source.id).last()


def post_crawl(source: Source, by: int | None = None) -> Job:
    return post("crawl", subject=source.name, by=by, source_id=source.id)


def post_due_crawls() -> None:
    for source in Source.objects.filter(enabled=True):
        last = last_crawl(source)
        due = timezone.now() - timedelta(minutes=source.interval)
        if last is None or (last.finished_at and last.finished_at <= due):
            post_crawl(source)
