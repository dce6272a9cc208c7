"""Running spiders. Twisted's reactor starts only once, so each run needs a process of its own."""

import logging
from collections.abc import Sequence
from importlib.metadata import version
from typing import NamedTuple

from django.conf import settings
from scrapy.crawler import AsyncCrawlerProcess

from crawler.models import Crawl, Pending, Source
from crawler.records import Incoming
from crawler.spiders.base import SourceSpider, Work
from crawler.spiders.clippings import ClippingSpider
from crawler.spiders.failures import MAX_MEGABYTES
from crawler.spiders.news import NewsSpider
from crawler.spiders.walk import Walk
from ml.messages import Progress, UserError, gettext_noop

PREVIEWED_ARTICLES = 5

SETTINGS = {
    "USER_AGENT": f"Mercek/{version('mercek')}",
    "ROBOTSTXT_OBEY": True,
    "DOWNLOAD_VERIFY_CERTIFICATES": True,
    "DOWNLOAD_HANDLERS": dict.fromkeys(["data", "file", "ftp", "s3"]),
    "DOWNLOAD_MAXSIZE": MAX_MEGABYTES * 2**20,
    "DOWNLOADER_MIDDLEWARES": {"crawler.spiders.manners.Manners": 900},
    "REDIRECT_MAX_TIMES": 10,
    # A spider holds one page and its scan at most, so it need never wait for memory.
    "RESPONSE_MAX_ACTIVE_SIZE": 0,
    "TWISTED_DNS_RESOLVER": "crawler.spiders.addresses.PublicResolver",
    # A proxy would resolve the names itself, unchecked.
    "HTTPPROXY_ENABLED": False,
    "TELNETCONSOLE_ENABLED": False,
    "REMOTE_CONTROL_ENABLED": False,
    "LOG_INSTALL_ROOT_HANDLER": False,
}

_SPIDERS: dict[str, type[SourceSpider]] = {
    Source.Kind.ARCHIVE: ClippingSpider,
    Source.Kind.SITE: NewsSpider,
}


class Sample(NamedTuple):
    listed: int
    articles: list[Incoming]
    crawl: Crawl
    """With its problems. It is not saved."""


def crawl(walks: Sequence[Walk]) -> None:
    """Fetch what is new in each source. What fails is tried again by a later crawl."""
    for walk in walks:
        walk.journal.crawl.save()
    _run(walks, SourceSpider.collect)
    for walk in walks:
        walk.journal.finish()


def sample(source: Source, progress: Progress, url: str = "") -> Sample:
    """Read the first few articles of a source, or the one at `url`, and store nothing."""
    pages: list[Pending] = []
    articles: list[Incoming] = []

    async def read_some(spider: SourceSpider) -> None:
        pages.extend([Pending(url=url)] if url else await spider.sample())
        chosen = pages[:PREVIEWED_ARTICLES]
        for done, page in enumerate(chosen):
            progress(gettext_noop("Reading articles"), done, len(chosen))
            try:
                articles.append(await spider.read(page))
            except UserError as error:
                spider.journal.report(error, page.url)

    walk = Walk(source, store=len, progress=progress)
    _run([walk], read_some)
    return Sample(len(pages), articles, walk.journal.crawl)


def _run(walks: Sequence[Walk], work: Work) -> None:
    process = AsyncCrawlerProcess(SETTINGS | {"DOWNLOAD_TIMEOUT": settings.MERCEK_CRAWL_TIMEOUT})
    # Failures reach the user through the journal, which hides credentials as these would not.
    # This must follow Scrapy's own set-up.
    for library in ("scrapy", "twisted"):
        logging.getLogger(library).setLevel(logging.CRITICAL)
    for walk in walks:
        crawler = process.create_crawler(_SPIDERS[walk.source.kind])
        crawler.settings["SOURCE_DELAY"] = walk.source.delay
        process.crawl(crawler, walk=walk, work=work)
    process.start(install_signal_handlers=False)
