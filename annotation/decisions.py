"""How an article comes to be decided: by its coders, or by an analyst."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, Subquery

from annotation.findings import Marked, store_findings
from annotation.models import (
    SEALED,
    Assignment,
    Decision,
    QueueItem,
    Reopening,
    Verdict,
    Vote,
    WithheldSuggestion,
)
from crawler.models import Article
from ml import records
from ml.messages import UserError

_CURRENT = Decision.objects.filter(current=True)
_VOTES = Vote.objects.filter(article=OuterRef("pk"), undone_at=None)

# Built once, because every vote runs it and building costs more than running.
_STANDING = QueueItem.objects.values_list(
    "pk",
    "state",
    Subquery(_CURRENT.filter(article=OuterRef("pk")).values("origin")),
    Exists(Assignment.objects.filter(item=OuterRef("pk"), done=False)),
    Exists(_VOTES.exclude(verdict=Verdict.NOT_HATEFUL)),
    Exists(Reopening.objects.filter(decision__article=OuterRef("pk"))),
)


class Ruling(NamedTuple):
    """What an analyst decides, and what they took it from."""

    verdict: str
    findings: Sequence[records.Finding] = ()
    accepted: Vote | None = None
    copied_from: Decision | None = None


def settle(items: Sequence[QueueItem]) -> None:
    """Bring articles in line with their votes.

    "Not hateful" from every coder decides, and all else goes to review. What an analyst or an
    import decided stays, whatever votes follow, and what an analyst reopened stays in review.
    """
    moved: dict[str, list[int]] = defaultdict(list)
    harmless, withdrawn = [], []
    rows = _STANDING.filter(pk__in=[item.article_id for item in items])
    for article, was, origin, unread, objected, reopened in rows:
        if origin not in (None, Decision.Origin.CODERS) or not (unread or objected or reopened):
            state = QueueItem.State.DECIDED
        else:
            state = QueueItem.State.VOTING if unread else QueueItem.State.REVIEW
        if state != was:
            moved[state].append(article)
        if state == QueueItem.State.DECIDED and not origin:
            harmless.append(article)
        elif state != QueueItem.State.DECIDED and origin:
            withdrawn.append(article)

    for new_state, articles in moved.items():
        QueueItem.objects.filter(pk__in=articles).update(state=new_state)
    if withdrawn:
        _CURRENT.filter(article__in=withdrawn).update(current=False)
    Decision.objects.bulk_create(
        Decision(article_id=article, verdict=Verdict.NOT_HATEFUL, origin=Decision.Origin.CODERS)
        for article in harmless
    )
    _keep_withheld_suggestions(items)


def close(articles: Sequence[Article]) -> None:
    """Hand these articles to no more coders, because their verdict came another way."""
    Assignment.objects.filter(item__in=[a.id for a in articles], done=False).update(done=True)
    settle(list(QueueItem.objects.filter(article__in=articles)))


def sealed_among(articles: Iterable[Article]) -> set[int]:
    return set(QueueItem.objects.filter(SEALED, article__in=articles).values_list("pk", flat=True))


def check_decidable(article: Article) -> None:
    if sealed_among([article]):
        raise UserError(
            "Two coders read this article blind. It can be decided once both have voted."
        )
    if article.quarantined:
        raise UserError("This article is in quarantine. Release it first.")


@transaction.atomic
def decide(article: Article, analyst_id: int, ruling: Ruling, *, replacing: int | None) -> Decision:
    """Record an analyst's decision in place of the one that they saw, if any."""
    _withdraw(article, replacing)
    decision = Decision.objects.create(
        article=article,
        verdict=ruling.verdict,
        origin=Decision.Origin.REVIEW,
        analyst_id=analyst_id,
        accepted=ruling.accepted,
        copied_from=ruling.copied_from,
    )
    store_findings([Marked(article, decision, finding) for finding in ruling.findings])
    close([article])
    return decision


@transaction.atomic
def reopen(article: Article, analyst_id: int, *, replacing: int | None) -> None:
    """Withdraw the decision that the analyst saw, and put the article back in review."""
    decision = _withdraw(article, replacing)
    if decision is None:
        raise UserError("This article has no decision to reopen.")
    Reopening.objects.create(decision=decision, analyst_id=analyst_id)
    QueueItem.objects.get_or_create(article=article, defaults={"reason": QueueItem.Reason.REOPENED})
    close([article])


def _withdraw(article: Article, seen: int | None) -> Decision | None:
    # An article that was never queued has only its own row to lock.
    Article.objects.select_for_update(no_key=True).filter(id=article.id).only("id").first()
    QueueItem.objects.select_for_update().filter(article=article).first()
    check_decidable(article)
    current = _CURRENT.filter(article=article).first()
    if current and current.id != seen:
        raise UserError(
            "Someone decided this article while you were reading it. "
            "Look at their decision, and save again if you still want to replace it."
        )
    if seen and not current:
        raise UserError(
            "The decision was withdrawn while you were reading it. "
            "Look at the trail, and save again if you still want to decide."
        )
    _CURRENT.filter(article=article).update(current=False)
    return current


def _keep_withheld_suggestions(items: Sequence[QueueItem]) -> None:
    WithheldSuggestion.objects.bulk_create(
        (
            WithheldSuggestion(article_id=item.article_id, flagged=item.suggestion["flagged"])
            for item in items
            if item.blind and item.suggestion and item.state == QueueItem.State.VOTING
        ),
        ignore_conflicts=True,
    )
