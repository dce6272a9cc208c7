"""How an article comes to be decided: by its coders, or by an analyst."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from django.db import transaction

from annotation.findings import Marked, store_findings
from annotation.models import SEALED, Assignment, Decision, QueueItem, Verdict, Vote
from crawler.models import Article
from ml import records
from ml.messages import UserError


def settle(items: Sequence[QueueItem]) -> None:
    """Bring articles in line with their votes.

    "Not hateful" from every coder decides, and all else goes to review. What an analyst or an
    import decided stays, whatever votes follow.
    """
    ids = [item.article_id for item in items]
    current = Decision.objects.filter(article__in=ids, current=True)
    origins = dict(current.values_list("article", "origin"))
    unread = set(Assignment.objects.filter(item__in=ids, done=False).values_list("item", flat=True))
    votes = Vote.objects.filter(article__in=ids, undone_at=None)
    objected = set(votes.exclude(verdict=Verdict.NOT_HATEFUL).values_list("article", flat=True))

    by_state: dict[str, list[int]] = defaultdict(list)
    for article in ids:
        if origins.get(article, Decision.Origin.CODERS) != Decision.Origin.CODERS:
            by_state[QueueItem.State.DECIDED].append(article)
        elif article in unread:
            by_state[QueueItem.State.VOTING].append(article)
        elif article in objected:
            by_state[QueueItem.State.REVIEW].append(article)
        else:
            by_state[QueueItem.State.DECIDED].append(article)
    for state, articles in by_state.items():
        QueueItem.objects.filter(article__in=articles).update(state=state)

    decided = by_state[QueueItem.State.DECIDED]
    if reopened := origins.keys() - decided:
        current.filter(article__in=reopened).update(current=False)
    Decision.objects.bulk_create(
        Decision(article_id=article, verdict=Verdict.NOT_HATEFUL, origin=Decision.Origin.CODERS)
        for article in decided
        if article not in origins
    )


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
def decide(
    article: Article,
    analyst_id: int,
    verdict: str,
    findings: Sequence[records.Finding],
    *,
    replacing: int | None,
) -> Decision:
    """Record an analyst's decision in place of the one that they saw, if any."""
    QueueItem.objects.select_for_update().filter(article=article).first()
    check_decidable(article)
    current = Decision.objects.filter(article=article, current=True)
    if current.values_list("id", flat=True).first() != replacing:
        raise UserError(
            "Someone decided this article while you were reading it. "
            "Look at their decision, and save again if you still want to replace it."
        )
    current.update(current=False)
    decision = Decision.objects.create(
        article=article, verdict=verdict, origin=Decision.Origin.REVIEW, analyst_id=analyst_id
    )
    store_findings([Marked(article, decision, finding) for finding in findings])
    close([article])
    return decision
