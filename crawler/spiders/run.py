"""Running spiders. Twisted's reactor starts only once, so each run needs a process of its own."""

from collections.abc import Callable, Sequence
from datetime import date, timedelta
from importlib.metadata import version

from django.utils import timezone
from scrapy import signals
from scrapy.crawler import AsyncCrawlerProcess
from scrapy.http import Response
from twisted.python.failure import Failure

from crawler.models import Source
from crawler.records import Clipping
from crawler.spiders.clippings import ClippingSpider, Walk
from ml.messages import Progress

LATE_DAYS = 7
"""Local papers reach a clipping vendor by post, so this many days are listed again."""

SETTINGS = {
    "USER_AGENT": f"Mercek/{version('mercek')}",
    "ROBOTSTXT_OBEY": True,
    "DOWNLOAD_VERIFY_CERTIFICATES": True,
    "DOWNLOAD_HANDLERS": dict.fromkeys(["data", "file", "ftp", "s3"]),
    "DOWNLOAD_MAXSIZE": 50 * 2**20,
    "DOWNLOAD_TIMEOUT": 60,
    "DEPTH_LIMIT": 1000,
    "CONCURRENT_REQUESTS_PER_DOMAIN": 4,
    "TWISTED_DNS_RESOLVER": "crawler.spiders.addresses.PublicResolver",
    # A proxy would resolve the names itself, unchecked.
    "HTTPPROXY_ENABLED": False,
    "TELNETCONSOLE_ENABLED": False,
    "REMOTE_CONTROL_ENABLED": False,
    "LOG_INSTALL_ROOT_HANDLER": False,
}


def days_to_list(source: Source) -> list[date]:
    first = source.first_day
    if source.complete_through:
        first = max(first, source.complete_through - timedelta(LATE_DAYS))
    return [first + timedelta(n) for n in range((timezone.localdate() - first).days + 1)]


def crawl(
    sources: Sequence[Source], store: Callable[[Sequence[Clipping]], int], progress: Progress
) -> list[Walk]:
    """Fetch what is new in each source. What fails is tried again by the next crawl."""
    process = AsyncCrawlerProcess(SETTINGS)
    walks = [Walk(source, days_to_list(source), store) for source in sources]
    crawlers = [process.create_crawler(ClippingSpider) for _ in walks]
    for crawler, walk in zip(crawlers, walks, strict=True):
        crawler.settings["DOWNLOAD_DELAY"] = walk.source.delay
        crawler.signals.connect(_callback_failed, signals.spider_error)
        process.crawl(crawler, walk=walk, progress=progress)
    process.start(install_signal_handlers=False)
    for crawler, walk in zip(crawlers, walks, strict=True):
        assert isinstance(crawler.spider, ClippingSpider)
        crawler.spider.flush()
        if walk.lists_read and walk.source.fetches.exists():
            # An admin who changed the source meanwhile wants its past read again.
            Source.objects.filter(
                id=walk.source.id,
                first_day=walk.source.first_day,
                list_address=walk.source.list_address,
            ).update(complete_through=min(walk.unfinished_days, default=walk.days[-1]))
    return walks


def _callback_failed(failure: Failure, response: Response, spider: ClippingSpider) -> None:
    spider.callback_failed(failure, response)
