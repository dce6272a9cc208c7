"""The archive as records, which `import_articles` reads back."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import QuerySet

from annotation.decisions import sealed_among
from annotation.labels import Labels, labels_of
from annotation.models import HATEFUL_OR_NOT, Verdict, Vote
from crawler.batches import in_batches
from crawler.models import Article, NamedGroup
from ml.text import Span
from monitor.detection.models import PredictedGroup, Prediction

Row = dict[str, Any]


def export(articles: QuerySet[Article]) -> Iterator[Row]:
    for batch in in_batches(articles.select_related("outlet")):
        labels, predictions = labels_of(batch), _predictions(batch)
        sealed = sealed_among(batch)
        groups: dict[int, list[str]] = defaultdict(list)
        named = NamedGroup.objects.filter(article__in=batch).order_by("group__slug")
        for article_id, slug in named.values_list("article", "group__slug"):
            groups[article_id].append(slug)
        for article in batch:
            yield {
                **_article(article),
                "groups": groups[article.id],
                **_labels(labels[article.id]),
                "awaits_vote": article.id in sealed and bool(labels[article.id].votes),
                "prediction": predictions.get(article.id),
            }


def _article(article: Article) -> Row:
    texts = ("title", "type", "author", "url", "language")
    is_number = re.fullmatch("[1-9][0-9]{0,8}", article.page)
    row = {
        "id": article.external_id,
        "text": article.text,
        **{name: getattr(article, name) or None for name in texts},
        "outlet": article.outlet.name if article.outlet else None,
        "scope": (article.outlet and article.outlet.scope) or article.scope or None,
        "city": (article.outlet and article.outlet.city) or None,
        "cluster": article.cluster,
        "date": article.date.isoformat() if article.date else None,
        "page": int(article.page) if is_number else article.page or None,
        "split": article.split,
        "ocr": {
            "status": article.ocr_status,
            "score": article.ocr_score,
            "failed": article.ocr_failures,
        },
        "quarantined": article.quarantined,
    }
    if article.original_text is not None:
        # An import takes "" for a key that was left out.
        row["original_text"] = article.original_text or " "
    return row


def _labels(labels: Labels) -> Row:
    return {
        "hateful": labels.hateful,
        "unreadable": bool(labels.decision and labels.decision.verdict == Verdict.UNREADABLE),
        "findings": [
            {**finding.model_dump(), "passages": _spans(finding.passages)}
            for finding in labels.decided_findings
            if finding.group or finding.category or finding.in_title
        ],
        "votes": _ballots(labels.votes),
        "spans": _spans(labels.spans),
    }


def _ballots(votes: list[Vote]) -> list[bool | str | None]:
    by_position = {vote.position: HATEFUL_OR_NOT.get(vote.verdict, vote.verdict) for vote in votes}
    return [by_position.get(position) for position in range(max(by_position, default=-1) + 1)]


def _spans(spans: Iterable[Span]) -> list[Row]:
    return [{"start": start, "end": end} for start, end in spans]


def _predictions(articles: list[Article]) -> dict[int, Row]:
    rows: dict[int, Row] = {
        prediction.article_id: {
            "score": prediction.score,
            "hateful": prediction.flagged,
            "version": prediction.version_id,
            "groups": [],
            "evidence": _spans(prediction.evidence),
        }
        for prediction in Prediction.objects.filter(article__in=articles)
    }
    scored = PredictedGroup.objects.filter(article__in=rows)
    for article, *group in scored.values_list("article", "group__slug", "score", "flagged"):
        rows[article]["groups"].append(dict(zip(("group", "score", "flagged"), group, strict=True)))
    return rows
