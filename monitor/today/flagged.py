"""Flagged articles as the list shows them: with their evidence, ready to be decided."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np
from django.utils.safestring import SafeString

from annotation.labels import labels_of
from annotation.marks import Mark, group_names, marked
from annotation.models import Decision, Verdict, Vote
from crawler.models import Article
from monitor.dashboards.selection import Selection
from monitor.dashboards.sieve import Sieve
from monitor.detection.models import PredictedGroup

PASSAGES_SHOWN = 3
CONTEXT = 90
"""The characters shown on each side of a passage."""


class Evidence(NamedTuple):
    start: int
    end: int
    html: SafeString


class Entry(NamedTuple):
    article: Article
    evidence: list[Evidence]
    targets: list[str]
    groups: dict[str, str]
    """What the analyst may pick from, the likeliest first."""
    votes: list[Vote]


def undecided(sieve: Sieve) -> list[int]:
    """Newest first. No blind article counts as flagged before both its votes are in."""
    flagged, read = (sieve.ids(Selection(measure)) for measure in ("flagged", "read"))
    unreadable = Decision.objects.filter(current=True, verdict=Verdict.UNREADABLE)
    closed = list(unreadable.values_list("article", flat=True))
    return sieve.newest_first(flagged[~(np.isin(flagged, read) | np.isin(flagged, closed))])


def entries(ids: Iterable[int]) -> list[Entry]:
    ids, names = list(ids), group_names()
    articles = Article.objects.select_related("outlet", "prediction").defer("original_text")
    shown = articles.in_bulk(ids)
    labels = labels_of(list(shown.values()))
    predicted: dict[int, dict[str, bool]] = defaultdict(dict)
    rows = PredictedGroup.objects.filter(article__in=ids).order_by("-flagged", "-score")
    for article_id, slug, flagged in rows.values_list("article", "group__slug", "flagged"):
        predicted[article_id][slug] = flagged
    return [
        Entry(
            shown[pk],
            [_evidence(shown[pk], *span, names) for span in _best_spans(shown[pk])],
            [names[slug] for slug, flagged in predicted[pk].items() if flagged],
            {slug: names[slug] for slug in (*predicted[pk], *names)},
            labels[pk].votes,
        )
        for pk in ids
    ]


def _best_spans(article: Article) -> list[tuple[int, int]]:
    return [(start, end) for start, end in article.prediction.evidence[:PASSAGES_SHOWN]]


def _evidence(article: Article, start: int, end: int, names: Mapping[str, str]) -> Evidence:
    """The passage among whole words of its context."""
    text = article.text
    left = text.find(" ", start - CONTEXT, start) + 1 or start if start > CONTEXT else 0
    right = (
        max(text.rfind(" ", end, end + CONTEXT), end) if end + CONTEXT < len(text) else len(text)
    )
    before, after = "… " * (left > 0), " …" * (right < len(text))
    shift = len(before) - left
    marks = [
        Mark(first + shift, last + shift, "mention", names.get(group, ""))
        for group, first, last in article.mentions_in("text")
        if left <= first and last <= right
    ]
    marks.append(Mark(start + shift, end + shift, "evidence"))
    return Evidence(start, end, marked(before + text[left:right] + after, marks))
