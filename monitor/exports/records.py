"""The archive as records, which `import_articles` reads back."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from annotation.labels import PlainFinding, PlainLabels, PlainVote, listed, plain_labels_of
from annotation.models import HATEFUL_OR_NOT, SEALED, QueueItem, Verdict
from crawler.models import Article, NamedGroup
from monitor.detection.models import PredictedGroup

BATCH_SIZE = 250

Row = dict[str, Any]

_PAGE_NUMBER = re.compile("[1-9][0-9]{0,8}")
_ARTICLES = Article.objects.annotate(
    sealed=Exists(QueueItem.objects.filter(SEALED, article=OuterRef("id")))
).values(
    *("id", "external_id", "title", "text", "original_text", "type", "author", "url", "language"),
    *("date", "page", "scope", "split", "cluster", "quarantined", "sealed"),
    *("ocr_status", "ocr_score", "ocr_failures", "outlet__name", "outlet__scope", "outlet__city"),
    *("prediction__score", "prediction__flagged", "prediction__version", "prediction__evidence"),
)


class Entry(NamedTuple):
    number: int
    """The article's id in this archive. The record's "id" is the source's own."""
    record: Row
    labels: PlainLabels


def export(articles: QuerySet[Article] | Iterable[int]) -> Iterator[Row]:
    """Whole records, for whoever has the data folder. A query's come oldest first."""
    if isinstance(articles, QuerySet):
        articles = list(articles.order_by("id").values_list("id", flat=True))
    return (entry.record for entry in entries(articles, break_seal=True))


def entries(ids: Iterable[int], *, break_seal: bool = False) -> Iterator[Entry]:
    """In the order given. A sealed article comes without its votes, passages and prediction."""
    waiting = iter(ids)
    while batch := list(islice(waiting, BATCH_SIZE)):
        yield from _entries(batch, break_seal)


def _entries(ids: Sequence[int], break_seal: bool) -> Iterator[Entry]:
    among = listed(ids)
    articles = {article["id"]: article for article in _ARTICLES.filter(id__in=among)}
    all_labels = plain_labels_of(ids)
    named: dict[int, list[str]] = defaultdict(list)
    names = NamedGroup.objects.filter(article__in=among).order_by("group__slug")
    for pk, slug in names.values_list("article", "group__slug"):
        named[pk].append(slug)
    scored: dict[int, list[Row]] = defaultdict(list)
    scores = PredictedGroup.objects.filter(article__in=among).order_by("-score", "id")
    for pk, slug, score, flagged in scores.values_list(
        "article", "group__slug", "score", "flagged"
    ):
        scored[pk].append({"group": slug, "score": score, "flagged": flagged})

    for pk in filter(articles.__contains__, ids):  # an undone import may have taken some away
        article = articles[pk]
        withheld = bool(article["sealed"]) and not break_seal
        labels = PlainLabels() if withheld else all_labels[pk]
        record = {
            **_article(article),
            "groups": named[pk],
            **_labels(labels),
            "awaits_vote": bool(article["sealed"] and labels.votes),
            "withheld": withheld,
            "prediction": None if withheld else _prediction(article, scored[pk]),
        }
        yield Entry(pk, record, labels)


def _article(article: Any) -> Row:
    page = article["page"]
    row = {
        "id": article["external_id"],
        "text": article["text"],
        "title": article["title"] or None,
        "outlet": article["outlet__name"],
        "scope": article["outlet__scope"] or article["scope"] or None,
        "city": article["outlet__city"] or None,
        "type": article["type"] or None,
        "author": article["author"] or None,
        "url": article["url"] or None,
        "language": article["language"] or None,
        "date": article["date"] and article["date"].isoformat(),
        "page": int(page) if _PAGE_NUMBER.fullmatch(page) else page or None,
        "cluster": article["cluster"],
        "split": article["split"],
        "ocr": {
            "status": article["ocr_status"],
            "score": article["ocr_score"],
            "failed": article["ocr_failures"],
        },
        "quarantined": article["quarantined"],
    }
    if article["original_text"] is not None:
        # An import takes "" for a key that was left out.
        row["original_text"] = article["original_text"] or " "
    return row


def _labels(labels: PlainLabels) -> Row:
    marked = {span for finding in labels.findings for span in finding.passages}
    return {
        "hateful": HATEFUL_OR_NOT.get(labels.verdict),
        "unreadable": labels.verdict == Verdict.UNREADABLE,
        "findings": [
            finding_record(finding)
            for finding in labels.findings_of()
            if finding.group or finding.category or finding.in_title
        ],
        "votes": _ballots(labels.votes),
        "spans": span_records(sorted(marked)),
    }


def finding_record(finding: PlainFinding) -> Row:
    return {
        "group": finding.group,
        "category": finding.category,
        "passages": span_records(finding.passages),
        "in_title": finding.in_title,
    }


def span_records(spans: Iterable[Sequence[int]]) -> list[Row]:
    return [{"start": start, "end": end} for start, end in spans]


def _ballots(votes: list[PlainVote]) -> list[bool | str | None]:
    by_position = {vote.position: HATEFUL_OR_NOT.get(vote.verdict, vote.verdict) for vote in votes}
    return [by_position.get(position) for position in range(max(by_position, default=-1) + 1)]


def _prediction(article: Any, groups: list[Row]) -> Row | None:
    if article["prediction__score"] is None:
        return None
    return {
        "score": article["prediction__score"],
        "hateful": article["prediction__flagged"],
        "version": article["prediction__version"],
        "groups": groups,
        "evidence": span_records(article["prediction__evidence"]),
    }
