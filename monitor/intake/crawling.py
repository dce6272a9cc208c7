"""The jobs that run spiders. They import Scrapy, so no page imports this."""

from collections.abc import Sequence
from datetime import date
from urllib.parse import urlsplit

from django.db import transaction
from django.utils.text import Truncator

from annotation import retraction
from crawler.ingest import remove
from crawler.models import Source
from crawler.problems import Problem
from crawler.records import Clipping, Incoming, Scanned
from crawler.spiders.late_text import blanks
from crawler.spiders.run import crawl, sample
from crawler.spiders.walk import Period, Walk
from ml.messages import Progress, gettext_noop
from monitor.intake.pipeline import take_in
from monitor.intake.schedule import post_crawl, source_of_job, summary

TURN_SECONDS = 600
"""A long crawl then queues again, so that the other sources' feeds do not run past."""

_PREVIEWED_CHARACTERS = 700


def store(clippings: Sequence[Clipping]) -> int:
    """A clipping whose text has come takes the place of its blank, and counts only once."""
    added = take_in(clippings).added
    with transaction.atomic():
        replaced = blanks([clipping for clipping in clippings if clipping.text]).exclude(
            retraction.worked_on(retraction.Watermark(), "pk") | retraction.commented_on("pk")
        )
        ids = list(replaced.values_list("id", flat=True))
        retraction.release(ids)
        remove(ids)
    return max(added - len(ids), 0)


def crawl_source(
    progress: Progress, *, source_id: int, days: Sequence[str] = (), resumes: bool = False
) -> dict[str, object]:
    """`days` are the first and the last of a backfill."""
    source = source_of_job(source_id)
    backfill = Period(*map(date.fromisoformat, days)) if days else None
    walk = Walk(source, store, progress, backfill, TURN_SECONDS, resumes)
    crawl([walk])
    result = summary(walk.journal.crawl)
    if walk.has_more:
        post_crawl(source, resumes=True)
    return result


def preview_source(progress: Progress, *, source_id: int) -> dict[str, object]:
    found = sample(source_of_job(source_id), progress)
    return {
        "listed": found.listed,
        "articles": [_glimpse(article) for article in found.articles],
        "failure": found.crawl.failure,
        "faults": found.crawl.first_problems,
    }


def fetch_address(progress: Progress, *, url: str) -> dict[str, object]:
    """Take in the one article at an address."""
    found = sample(Source(kind=Source.Kind.SITE, name=_outlet_at(url)), progress, url)
    if not found.articles:
        raise Problem(*[*found.crawl.failure, *found.crawl.first_problems][0]).error
    [stored] = take_in(found.articles).stored
    known = {} if stored.is_new else {"summary": gettext_noop("The article was here already.")}
    return {"article": stored.article.id, "title": str(stored.article), **known}


def _outlet_at(url: str) -> str:
    """The name of the site that is crawled on that host, so that both count for one outlet."""
    for site in Source.objects.filter(kind=Source.Kind.SITE):
        if urlsplit(url).hostname in (urlsplit(feed).hostname for feed in site.feed_addresses):
            return site.name
    return ""


def _glimpse(article: Incoming) -> dict[str, object]:
    shown = {"title", "outlet", "date", "page", "author", "type", "url"}
    return article.model_dump(mode="json", include=shown) | {
        "text": Truncator(article.text).chars(_PREVIEWED_CHARACTERS),
        "scope": article.scope and str(article.scope.label),
        "has_scan": isinstance(article, Scanned) and article.scan is not None,
    }
