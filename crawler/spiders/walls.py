"""Telling a paywall's or a consent page's text from an article's: it comes again and again."""

import re
from collections import defaultdict

from django.db.models import Q

from crawler.models import Pending, Source
from crawler.records import Incoming
from ml.text import ascii_fold

_SAME_TEXT = 3
"""A site may change a headline. Under this many, one and the same text is a wall."""
_LATEST = 200


class Walls:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._stories: defaultdict[int, set[str]] = defaultdict(set)
        """For the hash of each text, what the pages that had it were listed as."""

    def note(self, page: Pending, record: Incoming) -> None:
        # One article may be listed in several sections, under the same last part of its address.
        name = page.url.rstrip("/").rpartition("/")[2]
        self._stories[hash(record.text)].add(page.title or name)

    def hide(self, page: Pending, record: Incoming) -> bool:
        """Whether the page gave a wall in place of its article."""
        if self._source.kind != Source.Kind.SITE:
            return False  # in an archive, that is one agency story in many papers
        if len(self._stories[hash(record.text)]) >= _SAME_TEXT:
            return True
        # A small site has too few new pages in one crawl for that.
        return _lacks_headline(page, record) and self._is_stored(record.text)

    def _is_stored(self, text: str) -> bool:
        articles = self._source.articles
        latest = list(articles.order_by("-id").values_list("id", flat=True)[:_LATEST])
        return articles.filter(Q(text=text) | Q(original_text=text), id__in=latest).exists()


def _lacks_headline(page: Pending, record: Incoming) -> bool:
    headline = _words(page.title)
    return len(headline & _words(f"{record.title} {record.text}")) < len(headline) / 2


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", ascii_fold(text)))
