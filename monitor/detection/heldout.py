"""The active model's scores on articles that it did not learn from and that no model chose."""

from collections.abc import Callable, Sequence

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery

from annotation.models import HATEFUL_OR_NOT, Decision, QueueItem, Verdict
from annotation.queue import FIRST_QUARTER, watched
from crawler.batches import in_batches
from crawler.models import Article, Split
from ml.classifiers import Prediction as Predicted
from ml.messages import Progress, gettext_noop
from ml.triage import Reading
from monitor.detection.models import HeldOutScore, ModelVersion, Prediction

NEWEST = 1000
"""So many articles tell the reading saved, or a provisional threshold, well enough."""


def _drawn() -> QuerySet[Article]:
    """The part of the random share that is like the articles which triage sorts."""
    return Article.objects.filter(watched("id"), queue_item__reason=QueueItem.Reason.RANDOM)


def held_out_stories() -> Q:
    """True of the articles that no model may learn from, or triage would lose its evidence.

    However large the random share is, three quarters of the articles remain to learn from.
    """
    return Q(cluster__in=_drawn().filter(FIRST_QUARTER).values("cluster"))


def _imported_hateful() -> QuerySet[Article]:
    imported = Decision.objects.filter(
        current=True, origin=Decision.Origin.IMPORT, verdict=Verdict.HATEFUL
    )
    articles = Article.objects.filter(watched("id"), id__in=imported.values("article"))
    return articles.exclude(queue_item__reason=QueueItem.Reason.RANDOM)


def _arrivals() -> QuerySet[Article]:
    """The test split, read or not. Training takes the others in the order of the model's choice."""
    return Article.objects.filter(queue_item__isnull=False, split=Split.TEST)


def _newest(version: ModelVersion, articles: QuerySet[Article]) -> list[int]:
    return list(version.unseen(articles).order_by("-id").values_list("id", flat=True)[:NEWEST])


def score_held_out(
    version: ModelVersion,
    predict: Callable[[Sequence[Article]], list[Predicted]],
    progress: Progress,
) -> None:
    """Add the scores that are missing. An article's own pre-label serves, if it is this model's."""
    scored = HeldOutScore.objects.filter(article=OuterRef("id"), version=version)
    prelabels = Prediction.objects.filter(version=version)
    for wanted in (
        version.unseen(_drawn()),
        Article.objects.filter(id__in=_newest(version, _imported_hateful())),
        Article.objects.filter(id__in=_newest(version, _arrivals())),
    ):
        missing = wanted.filter(~Exists(scored)).only("title", "text")
        total, done = missing.count(), 0
        for batch in in_batches(missing, size=200):
            progress(gettext_noop("Checking the model for triage"), done, total)
            scores = dict(prelabels.filter(article__in=batch).values_list("article", "score"))
            if unscored := [article for article in batch if article.id not in scores]:
                scores |= {a.id: p.score for a, p in zip(unscored, predict(unscored), strict=True)}
            HeldOutScore.objects.bulk_create(
                [HeldOutScore(article_id=a, version=version, score=s) for a, s in scores.items()],
                update_conflicts=True,
                update_fields=["version", "score"],
                unique_fields=["article"],
            )
            done += len(batch)


def _scores(version: ModelVersion, articles: QuerySet[Article]) -> QuerySet[HeldOutScore]:
    return HeldOutScore.objects.filter(version=version, article__in=version.unseen(articles))


def random_readings(version: ModelVersion) -> list[Reading]:
    """The random share as far as it is decided, or awaits review."""
    decision = Decision.objects.filter(article=OuterRef("article"), current=True)
    scores = _scores(version, _drawn()).annotate(verdict=Subquery(decision.values("verdict")))
    return [
        Reading(score, HATEFUL_OR_NOT.get(verdict))
        for score, verdict, state in scores.values_list(
            "score", "verdict", "article__queue_item__state"
        )
        if verdict in HATEFUL_OR_NOT or state == QueueItem.State.REVIEW
    ]


def imported_hateful_scores(version: ModelVersion) -> list[float]:
    return list(_scores(version, _imported_hateful()).values_list("score", flat=True))


def arrival_scores(version: ModelVersion) -> list[float | None]:
    """A sample of the newest queued articles. None stands for one that is read in any case."""
    scores = HeldOutScore.objects.filter(version=version, article__in=_newest(version, _arrivals()))
    return [
        None if reason == QueueItem.Reason.RANDOM else score
        for score, reason in scores.values_list("score", "article__queue_item__reason")
    ]
