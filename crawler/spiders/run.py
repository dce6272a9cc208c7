"""Running spiders. Twisted's reactor starts only once, so each run needs a process of its own."""

import logging
from collections.abc import Sequence
from importlib.metadata import version

from scrapy import signals
from scrapy.crawler import AsyncCrawlerProcess
from scrapy.http import Response
from twisted.python.failure import Failure

from crawler.models import Source
from crawler.spiders.clippings import ClippingSpider, Store
from crawler.spiders.walk import Walk
from ml.messages import Progress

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


def crawl(sources: Sequence[Source], store: Store, progress: Progress) -> list[Walk]:
    """Fetch what is new in each source. What fails is tried again by the next crawl."""
    process = AsyncCrawlerProcess(SETTINGS)
    # Its failures reach the user through each walk. This must follow Scrapy's own set-up.
    logging.getLogger("scrapy").setLevel(logging.CRITICAL)
    walks = [Walk(source) for source in sources]
    crawlers = [process.create_crawler(ClippingSpider) for _ in walks]
    for crawler, walk in zip(crawlers, walks, strict=True):
        crawler.settings["DOWNLOAD_DELAY"] = walk.source.delay
        crawler.signals.connect(_callback_failed, signals.spider_error)
        process.crawl(crawler, walk=walk, store=store, progress=progress)
    process.start(install_signal_handlers=False)
    for crawler, walk in zip(crawlers, walks, strict=True):
        assert isinstance(crawler.spider, ClippingSpider)
        crawler.spider.flush()
        walk.save()
    return walks


def _callback_failed(failure: Failure, response: Response, spider: ClippingSpider) -> None:
    spider.callback_failed(failure, response)
