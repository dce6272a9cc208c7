"""Offering the decision on one copy of a story for another."""

import re
from difflib import SequenceMatcher
from typing import NamedTuple

from django.db.models import Q

from annotation.decisions import Ruling
from annotation.findings import as_value
from annotation.models import HATEFUL_OR_NOT, Decision
from crawler.models import Article
from ml import records
from ml.text import Span, fold

_WORD = re.compile(r"\w+")
_SHARED_RUN = 5
"""A passage must lie in a run of this many common words, or a name could match elsewhere."""


class Offer(NamedTuple):
    source: Decision
    findings: list[records.Finding]
    """With offsets into the copy that is being decided."""
    lost: int
    """The passages that this copy does not have."""

    @property
    def ruling(self) -> Ruling | None:
        """None if this copy has none of the words that made the other hateful."""
        if self.lost and not self.findings:
            return None
        return Ruling(self.source.verdict, self.findings, copied_from=self.source)


def offer_for(article: Article) -> Offer | None:
    """The latest decision on another copy, an analyst's if there is one."""
    decisions = Decision.objects.filter(
        article__cluster=article.cluster, current=True, verdict__in=HATEFUL_OR_NOT
    ).exclude(article=article)
    reviewed = Q(origin=Decision.Origin.REVIEW)
    source = decisions.alias(reviewed=reviewed).order_by("reviewed", "id").last()
    if source is None or not article.text:
        return None
    marked = [as_value(finding) for finding in source.findings.order_by("id")]
    if not marked:
        return Offer(source, [], 0)

    alignment = Alignment(source.article.text, article.text)
    same_title = _words(source.article.title) == _words(article.title)
    findings, lost = [], 0
    for finding in marked:
        passages = tuple(filter(None, map(alignment.carry, finding.passages)))
        in_title = finding.in_title and same_title
        missing = len(finding.passages) - len(passages) + (in_title != finding.in_title)
        lost += missing
        if passages or in_title or not missing:
            findings.append(finding.model_copy(update={"passages": passages, "in_title": in_title}))
    return Offer(source, findings, lost)


class Alignment:
    """The words that two texts share, whatever their case, punctuation and layout."""

    def __init__(self, source: str, copy: str) -> None:
        self._source, self._copy = source, copy
        self._theirs, self._ours = (list(_WORD.finditer(fold(text))) for text in (source, copy))
        runs = SequenceMatcher(None, _words(source), _words(copy)).get_matching_blocks()
        self._runs = [run for run in runs if run.size >= min(_SHARED_RUN, len(self._theirs))]

    def carry(self, span: Span) -> Span | None:
        """The same words at the same place in the copy, or None if any of them differs."""
        inside = [
            i for i, w in enumerate(self._theirs) if w.start() < span.end and span.start < w.end()
        ]
        for run in self._runs:
            if inside and run.a <= inside[0] and inside[-1] < run.a + run.size:
                return self._between(span, inside[0], inside[-1], shift=run.b - run.a)
        return None

    def _between(self, span: Span, first: int, last: int, shift: int) -> Span:
        """Quotes and stops at its ends come along where the copy has them too."""
        left, right = self._theirs[first].start(), self._theirs[last].end()
        start, end = self._ours[first + shift].start(), self._ours[last + shift].end()
        if self._copy.endswith(self._source[span.start : left], 0, start):
            start += span.start - left
        if self._copy.startswith(self._source[right : span.end], end):
            end += span.end - right
        return Span(start, end)


def _words(text: str) -> list[str]:
    return _WORD.findall(fold(text))
