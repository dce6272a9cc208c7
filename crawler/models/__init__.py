from crawler.models.archive import (
    Article,
    LanguageModel,
    NamedGroup,
    OcrStatus,
    Outlet,
    Scan,
    Scope,
    Signature,
    Spelling,
    Split,
)
from crawler.models.crawls import Crawl, DroppedFile, Feed, Pending
from crawler.models.lexicon import Bilingual, Keyword, Pattern, TargetGroup
from crawler.models.sources import Fetch, Source

__all__ = [
    "Article",
    "Bilingual",
    "Crawl",
    "DroppedFile",
    "Feed",
    "Fetch",
    "Keyword",
    "LanguageModel",
    "NamedGroup",
    "OcrStatus",
    "Outlet",
    "Pattern",
    "Pending",
    "Scan",
    "Scope",
    "Signature",
    "Source",
    "Spelling",
    "Split",
    "TargetGroup",
]
