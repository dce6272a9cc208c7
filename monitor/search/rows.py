"""What a list shows of an article."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Case, F, TextField, Value, When
from django.urls import reverse
from django.utils.dateformat import format as format_date
from django.utils.translation import gettext

from annotation.labels import listed
from annotation.models import SEALED, Decision, QueueItem, Verdict
from crawler.models import Article

_TEXT_IF_UNTITLED = Case(When(title="", then="text"), default=Value(""), output_field=TextField())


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
    decisions = Decision.objects.filter(article__in=chosen, current=True)
    verdicts = dict(decisions.values_list("article", "verdict"))
    sealed = set(QueueItem.objects.filter(SEALED, pk__in=chosen).values_list("pk", flat=True))
    articles = Article.objects.filter(id__in=chosen).values_list(
        *("id", "title", F("text") if with_text else _TEXT_IF_UNTITLED, "date", "outlet__name"),
        *("quarantined", "prediction__flagged", "queue_item__state"),
    )
    rows = {}
    for pk, title, text, day, outlet, quarantined, flagged, state in articles:
        rows[pk] = Row(
            reverse("article", args=[pk]),
            str(Article(title=title, text=text)),
            outlet or gettext("Unknown outlet"),
            format_date(day, "j F Y") if day else gettext("Undated"),
            _tags(flagged and pk not in sealed, verdicts.get(pk), quarantined, state),
            title,
            text,
        )
    return [rows[pk] for pk in ids if pk in rows]


def _tags(flagged: bool, verdict: str | None, quarantined: bool, state: str | None) -> list[Tag]:
    tags = [Tag(gettext("Flagged"), "tag flagged")] if flagged else []
    if verdict:
        tags.append(Tag(str(Verdict(verdict).label), f"tag {verdict}"))
    elif quarantined:
        tags.append(Tag(gettext("In quarantine"), "tag"))
    elif state:
        tags.append(Tag(str(QueueItem.State(state).label), "hint"))
    return tags
