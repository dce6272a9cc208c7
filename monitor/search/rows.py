"""What a list shows of an article."""

from collections.abc import Sequence
from typing import NamedTuple

from django.urls import reverse
from django.utils.dateformat import format as format_date
from django.utils.translation import gettext

from annotation.labels import listed
from annotation.models import SEALED, Decision, QueueItem
from crawler.models import Article


class Tag(NamedTuple):
    label: str
    style: str


class Row(NamedTuple):
    address: str
    headline: str
    outlet: str
    day: str
    tags: list[Tag]
    title: str
    text: str


def rows_of(ids: Sequence[int], with_text: bool) -> list[Row]:
    """In the order given. Without `with_text`, a text is read only where there is no title."""
    chosen = listed(ids)
    decisions = {d.article_id: d for d in Decision.objects.filter(article__in=chosen, current=True)}
    articles = (
        Article.objects.filter(id__in=chosen)
        .select_related("outlet", "prediction", "queue_item")
        .only(
            *("title", "date", "quarantined", "outlet__name", "prediction__flagged"),
            *("queue_item__state",),
            *["text"] * with_text,
        )
    )
    sealed = set(QueueItem.objects.filter(SEALED, pk__in=chosen).values_list("pk", flat=True))
    by_id = {
        article.id: Row(
            reverse("article", args=[article.id]),
            str(article),
            article.outlet.name if article.outlet else gettext("Unknown outlet"),
            format_date(article.date, "j F Y") if article.date else gettext("Undated"),
            _tags(article, decisions.get(article.id), article.id in sealed),
            article.title,
            article.text if with_text else "",
        )
        for article in articles
    }
    return [by_id[pk] for pk in ids if pk in by_id]


def _tags(article: Article, decision: Decision | None, sealed: bool) -> list[Tag]:
    tags = []
    if hasattr(article, "prediction") and article.prediction.flagged and not sealed:
        tags.append(Tag(gettext("Flagged"), "tag flagged"))
    if decision:
        tags.append(Tag(str(decision), f"tag {decision.verdict}"))
    elif article.quarantined:
        tags.append(Tag(gettext("In quarantine"), "tag"))
    elif hasattr(article, "queue_item"):
        tags.append(Tag(article.queue_item.get_state_display(), "hint"))
    return tags
