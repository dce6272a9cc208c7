"""What a list shows of an article."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from django.db.models import Case, Exists, F, OuterRef, Q, Subquery, TextField, Value, When
from django.db.models.expressions import Combinable
from django.urls import reverse
from django.utils.dateformat import format as format_date
from django.utils.translation import gettext

from annotation.models import SEALED, Decision, QueueItem, Verdict
from annotation.prepared import Prepared, Slot
from crawler.models import Article

MOST_ROWS = 50

_NEVER_CUT = 100
"""A title this short is its own headline, and needs no model built to say so."""
_SLOTS = [f"row{number}" for number in range(MOST_ROWS)]
_DECISION = Decision.objects.filter(article=OuterRef("id"), current=True)
_SEALED = QueueItem.objects.filter(SEALED, article=OuterRef("id"))
_TEXT_IF_UNTITLED = Case(When(title="", then="text"), default=Value(""), output_field=TextField())
_LISTED = Article.objects.filter(Q(id__in=[Slot(name) for name in _SLOTS]))


def _prepared(text: Combinable) -> Prepared[Article]:
    return Prepared(
        _LISTED.values_list(
            *("id", "title", text, "date", "outlet__name", "quarantined", "prediction__flagged"),
            *("queue_item__state", Subquery(_DECISION.values("verdict")), Exists(_SEALED)),
        )
    )


_WITH_TEXT, _WITHOUT_TEXT = _prepared(F("text")), _prepared(_TEXT_IF_UNTITLED)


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
    """Up to `MOST_ROWS`, in order. Without `with_text`, only an untitled one's text is read."""
    articles = (_WITH_TEXT if with_text else _WITHOUT_TEXT).rows(**dict(zip_longest(_SLOTS, ids)))
    rows = {}
    for pk, title, text, day, outlet, quarantined, flagged, state, verdict, sealed in articles:
        rows[pk] = Row(
            reverse("article", args=[pk]),
            title if 0 < len(title) <= _NEVER_CUT else str(Article(title=title, text=text)),
            outlet or gettext("Unknown outlet"),
            format_date(day, "j F Y") if day else gettext("Undated"),
            _tags(flagged and not sealed, verdict, quarantined, state),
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
