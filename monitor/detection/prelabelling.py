"""Scoring undecided articles, and telling the queue which to put first."""

from collections.abc import Sequence
from functools import cached_property

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from annotation.models import Decision
from annotation.queue import Suggestion, suggest
from crawler.batches import in_batches
from crawler.lexicon import current_lexicon
from crawler.models import Article, TargetGroup
from ml import classifiers
from ml.classifiers.prediction import SCORING
from ml.lexicon import Lexicon
from ml.messages import Progress, gettext_noop
from ml.patterns import find_patterns
from ml.records import Record
from monitor.dashboards.patterns import record_patterns
from monitor.detection.heldout import score_held_out
from monitor.detection.models import HeldOutScore, ModelVersion, PredictedGroup, Prediction
from monitor.detection.triage import sort_queue
from monitor.detection.versions import active_version, load
from monitor.jobs.board import post

_COLUMNS = ("title", "text", "mentions", "fingerprint", "quarantined")


def prelabel_arrivals(articles: Sequence[Article]) -> None:
    """Patterns are quick enough to run here. A model is left to a worker."""
    version = active_version()
    unscored = _unscored(version).filter(id__in=[article.id for article in articles])
    if version is None:
        if batch := list(unscored.only(*_COLUMNS)):
            Prelabeller(None).prelabel(batch)
    elif unscored.exists():
        post("prelabel")


def prelabel_archive(progress: Progress, *, again: bool = False) -> dict[str, object]:
    """Score the undecided articles that the active model has not scored, or all of them again.

    Then triage sorts the queue by the new scores.
    """
    version = active_version()
    prelabeller = Prelabeller(version)
    articles = _undecided() if again else _unscored(version)
    total, scored, flagged = articles.count(), 0, 0
    progress(gettext_noop("Loading the model"), 0, 0)
    for batch in in_batches(articles.only(*_COLUMNS), size=200):
        if active_version() != version:
            return {"scored": scored, "flagged": flagged}  # the other one has a job of its own
        flagged += prelabeller.prelabel(batch)
        scored += len(batch)
        progress(SCORING, scored, max(total, scored))
    if version:
        if again:
            HeldOutScore.objects.all().delete()
        score_held_out(version, prelabeller.predict, progress)
    progress(gettext_noop("Sorting the queue"), 0, 0)
    sort_queue()
    return {"scored": scored, "flagged": flagged}


class Prelabeller:
    """A model version, or the patterns. It is loaded only if there is something to score."""

    def __init__(self, version: ModelVersion | None) -> None:
        self.version = version
        self.lexicon = current_lexicon()
        self._group_ids = dict(TargetGroup.objects.values_list("slug", "id"))

    @cached_property
    def model(self) -> classifiers.Predictor:
        return load(self.version, self.lexicon)

    def predict(self, articles: Sequence[Article]) -> list[classifiers.Prediction]:
        if isinstance(self.model, classifiers.PatternModel):
            return [
                self.model.judge((a.title, a.mentions_in("title")), (a.text, a.mentions_in("text")))
                for a in articles
            ]
        return self.model.predict(
            [Record.model_construct(text=a.text, title=a.title) for a in articles]
        )

    def prelabel(self, articles: Sequence[Article]) -> int:
        """Score and store a batch, and say how many were flagged."""
        found = dict(zip(articles, self.predict(articles), strict=True))
        self.store(found)
        return sum(prediction.hateful for prediction in found.values())

    def store(self, found: dict[Article, classifiers.Prediction]) -> None:
        """Votes wait while this writes, so all is made ready before."""
        suggestions = {a: _suggestion(a, p, self.lexicon) for a, p in found.items()}
        predictions = [
            Prediction(
                article_id=article.id,
                version=self.version,
                score=prediction.score,
                flagged=prediction.hateful,
                evidence=prediction.evidence,
                attention=[(at, end, round(weight, 2)) for at, end, weight in prediction.attention],
            )
            for article, prediction in found.items()
        ]
        groups = [
            PredictedGroup(
                article_id=article.id, group_id=self._group_ids[slug], score=score, flagged=flagged
            )
            for article, prediction in found.items()
            for slug, score, flagged in prediction.groups
        ]
        with transaction.atomic():
            Prediction.objects.bulk_create(
                predictions,
                update_conflicts=True,
                update_fields=["version", "score", "flagged", "evidence", "attention"],
                unique_fields=["article"],
            )
            PredictedGroup.objects.filter(article__in=[article.id for article in found]).delete()
            PredictedGroup.objects.bulk_create(groups)
            suggest(suggestions)
        record_patterns([a for a, p in found.items() if p.hateful], self.lexicon)


def _suggestion(
    article: Article, prediction: classifiers.Prediction, lexicon: Lexicon
) -> Suggestion:
    hits: list[tuple[str, str]] = [
        (hit.family, text[hit.start : hit.end])
        for part, text in (("title", article.title), ("text", article.text))
        if prediction.hateful
        for hit in find_patterns(text, article.mentions_in(part), lexicon)
    ]
    return Suggestion(
        flagged=prediction.hateful,
        score=prediction.score,
        groups=[group.group for group in prediction.groups if group.flagged],
        evidence=list(prediction.evidence) if prediction.hateful else [],
        patterns=list(dict.fromkeys(hits))[:10],
    )


def _undecided() -> QuerySet[Article]:
    decided = Decision.objects.filter(article=OuterRef("id"), current=True)
    return Article.objects.filter(~Exists(decided), quarantined=False)


def _unscored(version: ModelVersion | None) -> QuerySet[Article]:
    scored = Prediction.objects.filter(article=OuterRef("id"), version=version)
    return _undecided().filter(~Exists(scored))
