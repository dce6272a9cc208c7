"""Which articles volunteers read, and in what order."""

import json
from collections.abc import Mapping, Sequence
from typing import TypedDict

from django.conf import settings
from django.db import connection, transaction
from django.db.models import Exists, OuterRef, Q

from annotation.models import Assignment, Decision, QueueItem
from annotation.triage import bring_back
from crawler.models import Article, NamedGroup
from ml.messages import UserError

SECOND_READING = 3.0
"""The top priority, because a blind article can't be decided until it is read again."""
UNRANKED = 1.0
"""The priority where the model has no say: after the flagged articles, and before the rest."""

MOST_SENT = 1000
"""More at once would hold the random share up for days."""

FIRST_QUARTER = Q(fingerprint__lt="4")
"""The articles that a random share of a quarter draws. A smaller share draws none but these."""


class Suggestion(TypedDict):
    """What detection thinks of an article."""

    flagged: bool
    score: float
    groups: list[str]
    evidence: list[tuple[int, int]]
    patterns: list[tuple[str, str]]
    """The family and the words of each pattern in a flagged article."""


def enqueue(articles: Sequence[Article]) -> None:
    """Queue the random share, and whatever names a group or a watch word that queues."""
    ids = [article.id for article in articles]
    naming = NamedGroup.objects.filter(article__in=ids, group__queues=True)
    using = Article.keywords.through.objects.filter(article__in=ids, keyword__queues=True)
    # The later reason wins. The random share must be whole, whatever else an article is.
    reasons = {
        **dict.fromkeys(using.values_list("article", flat=True), QueueItem.Reason.KEYWORD),
        **dict.fromkeys(naming.values_list("article", flat=True), QueueItem.Reason.GROUP),
        **{a.id: QueueItem.Reason.RANDOM for a in articles if _drawn_at_random(a)},
    }
    _add({article: reasons[article.id] for article in articles if article.id in reasons})


@transaction.atomic
def send(ids: Sequence[int]) -> list[int]:
    """Have the articles that an analyst chose read soon, and give those that await a vote.

    Decided and quarantined ones are passed over. None joins the random share, and none leaves it.
    """
    if len(ids) > MOST_SENT:
        raise UserError(
            "At most %(most)s articles can be sent at once. Narrow the search.", most=MOST_SENT
        )
    articles = Article.objects.filter(id__in=ids).only("fingerprint", "quarantined")
    _add(dict.fromkeys(articles, QueueItem.Reason.SEARCH))
    bring_back(ids)
    waiting = QueueItem.objects.filter(pk__in=ids, state=QueueItem.State.VOTING)
    by_a_word = waiting.filter(reason__in=[QueueItem.Reason.GROUP, QueueItem.Reason.KEYWORD])
    by_a_word.update(reason=QueueItem.Reason.SEARCH)
    Assignment.objects.filter(item__in=waiting, priority__lt=UNRANKED).update(priority=UNRANKED)
    return list(waiting.values_list("pk", flat=True))


def watched(article: str) -> Q:
    """True if the article in this field names a group or uses a word that queues."""
    naming = NamedGroup.objects.filter(article=OuterRef(article), group__queues=True)
    using = Article.keywords.through.objects.filter(article=OuterRef(article), keyword__queues=True)
    return Q(Exists(naming)) | Q(Exists(using))


@transaction.atomic
def suggest(suggestions: Mapping[Article, Suggestion]) -> None:
    """Put the likeliest articles first, and queue flagged ones that no word had queued."""
    _add(
        {
            article: QueueItem.Reason.RANDOM
            if _drawn_at_random(article)
            else QueueItem.Reason.MODEL
            for article, suggestion in suggestions.items()
            if suggestion["flagged"]
        }
    )
    by_id = {article.id: suggestion for article, suggestion in suggestions.items()}
    queued = list(QueueItem.objects.filter(pk__in=by_id).only("reason", "blind"))
    # Votes wait meanwhile, and the ORM takes several times as long to give each row its own value.
    with connection.cursor() as cursor:
        cursor.executemany(
            "UPDATE annotation_queueitem SET suggestion = %s WHERE article_id = %s",
            [(json.dumps(by_id[item.pk]), item.pk) for item in queued],
        )
        # Also the closed ones, which an undone vote or the end of triage may open again.
        cursor.executemany(
            "UPDATE annotation_assignment SET priority = %s WHERE item_id = %s AND priority < %s",
            [(_priority(item, by_id[item.pk]), item.pk, SECOND_READING) for item in queued],
        )


def await_second_reading(article: Article, position: int) -> None:
    """Make a queued article blind, with one vote in and this place still to be filled."""
    QueueItem.objects.filter(article=article).update(blind=True, state=QueueItem.State.VOTING)
    Assignment.objects.filter(item=article.id).update(done=True)
    still_open = {"done": False, "priority": SECOND_READING}
    Assignment.objects.update_or_create(item_id=article.id, position=position, defaults=still_open)


def _drawn_at_random(article: Article) -> bool:
    """The fingerprint is a hash already, and so the database can tell how low a draw was."""
    return int(article.fingerprint[:8], 16) / 16**8 < settings.MERCEK_RANDOM_SHARE


def _priority(item: QueueItem, suggestion: Suggestion | None = None) -> float:
    """Flagged articles, then the random and the blind share and those sent, then the rest.

    The model has no say within the random share, so the part that is read so far is random too.
    A blind article's score could be read off its neighbours if it were ranked among them.
    """
    if item.blind or item.reason == QueueItem.Reason.RANDOM:
        return UNRANKED
    ranked = suggestion["score"] + suggestion["flagged"] if suggestion else 0
    return max(ranked, UNRANKED) if item.reason == QueueItem.Reason.SEARCH else ranked


@transaction.atomic
def _add(reasons: Mapping[Article, QueueItem.Reason]) -> None:
    taken = {
        *QueueItem.objects.filter(article__in=reasons).values_list("article", flat=True),
        *Decision.objects.filter(article__in=reasons, current=True).values_list(
            "article", flat=True
        ),
    }
    items = QueueItem.objects.bulk_create(
        QueueItem(
            article=article,
            reason=reason,
            blind=article.draw("blind") < settings.MERCEK_BLIND_SHARE,
        )
        for article, reason in reasons.items()
        if article.id not in taken and not article.quarantined
    )
    Assignment.objects.bulk_create(
        Assignment(item=item, position=position, priority=_priority(item))
        for item in items
        for position in range(2 if item.blind else 1)
    )
