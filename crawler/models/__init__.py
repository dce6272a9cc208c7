from crawler.models.archive import (
    Article,
    LanguageModel,
    NamedGroup,
    OcrStatus,
    Outlet,
    Scan,
    Scope,
    Split,
)
from crawler.models.lexicon import Bilingual, Keyword, Pattern, TargetGroup
from crawler.models.sources import Fetch, Source

__all__ = [
    "Article",
    "Bilingual",
    "Fetch",
    "Keyword",
    "LanguageModel",
    "NamedGroup",
    "OcrStatus",
    "Outlet",
    "Pattern",
    "Scan",
    "Scope",
    "Source",
    "Split",
    "TargetGroup",
]
