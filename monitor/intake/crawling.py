"""Crawling sources into the archive."""

from collections.abc import Sequence

from crawler.models import Source
from crawler.spiders.run import crawl
from crawler.spiders.walk import Walk
from ml.messages import Progress
from monitor.intake.importing import PROBLEMS_KEPT
from monitor.intake.pipeline import take_in


def crawl_sources(sources: Sequence[Source], progress: Progress) -> list[Walk]:
    return crawl(sources, lambda clippings: take_in(clippings).added, progress)


def crawl_source(progress: Progress, *, source_id: int) -> dict[str, object]:
    [walk] = crawl_sources([Source.objects.get(id=source_id)], progress)
    walk.check()
    return {"added": walk.added, "problems": walk.problems[:PROBLEMS_KEPT]}
