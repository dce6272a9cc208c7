"""Crawling sources into the archive."""

from collections.abc import Sequence

from crawler.models import Source
from crawler.records import Clipping
from crawler.spiders.clippings import Walk
from crawler.spiders.run import crawl
from ml.messages import Progress, UserError
from monitor.intake.importing import PROBLEMS_KEPT
from monitor.intake.pipeline import take_in


def crawl_sources(sources: Sequence[Source], progress: Progress) -> list[Walk]:
    return crawl(sources, _store, progress)


def crawl_source(progress: Progress, *, source_id: int) -> dict[str, object]:
    [walk] = crawl_sources([Source.objects.get(id=source_id)], progress)
    check(walk)
    return {"added": walk.added, "problems": walk.problems[:PROBLEMS_KEPT]}


def check(walk: Walk) -> None:
    """A source that can't be read must not look like a calm news day."""
    faults = walk.problems + walk.missing_lists
    if faults and not walk.lists_read:
        raise UserError(
            "No list of %(source)s could be read. Check its address. %(cause)s",
            source=walk.source,
            cause=faults[0],
        )
    if walk.unfinished_days and not walk.clippings_read:
        raise UserError(
            "No clipping of %(source)s could be read. Check its selectors. %(cause)s",
            source=walk.source,
            cause=faults[0],
        )
    if walk.lists_read and not walk.clippings_listed and not walk.source.fetches.exists():
        raise UserError(
            "The lists of %(source)s have no link that matches %(selector)s. "
            "Check that selector, and the first day.",
            source=walk.source,
            selector=walk.source.clipping_links,
        )


def _store(clippings: Sequence[Clipping]) -> int:
    return take_in(clippings).added
