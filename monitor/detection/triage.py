"""Triage: sparing volunteers the articles that the active model is sure enough about."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from annotation.models import QueueItem
from annotation.triage import (
    bring_back,
    bring_back_seen,
    set_aside,
    set_aside_items,
    untouched_items,
)
from crawler.batches import BATCH_SIZE
from ml import triage
from ml.triage import Missed, Reading, Threshold
from monitor.detection import heldout
from monitor.detection.models import ModelVersion, Prediction, Recalled, Triage
from monitor.detection.versions import active_version
from monitor.jobs.board import post

RECALLS = (0.99, 0.98, 0.95, 0.9, 0.8)


class Offer(NamedTuple):
    """What choosing a recall would come to."""

    recall: float
    threshold: Threshold | None
    saved: float | None
    """The share of newly queued articles that nobody would read."""
    more_hateful: int
    """How many more the random share must find before the recall is assured."""


@dataclass
class Evidence:
    """What is known of a model's scores on articles that are new to it."""

    version: ModelVersion

    @cached_property
    def readings(self) -> list[Reading]:
        return heldout.random_readings(self.version)

    @cached_property
    def drawn(self) -> list[float]:
        return [reading.score for reading in self.readings if reading.hateful]

    @cached_property
    def imported(self) -> list[float]:
        return heldout.imported_hateful_scores(self.version)

    @cached_property
    def arrivals(self) -> list[float | None]:
        return heldout.arrival_scores(self.version)

    def threshold(self, recall: float) -> Threshold | None:
        flag_at = self.version.manifest["threshold"]
        return triage.choose_threshold(recall, self.drawn, self.imported, flag_at=flag_at)

    def offer(self, recall: float) -> Offer:
        threshold, saved = self.threshold(recall), None
        if threshold and self.arrivals:
            under = [score is not None and score < threshold.score for score in self.arrivals]
            saved = sum(under) / len(under)
        more = max(triage.hateful_needed(recall) - len(self.drawn), 0)
        return Offer(recall, threshold, saved, more)

    def missed(self, recall: float) -> Missed | None:
        """How many of the articles that are set aside now are hateful."""
        threshold, aside = self.threshold(recall), set_aside_items().count()
        if not threshold or not aside:
            return None
        return triage.estimate_missed(self.readings, threshold.score, aside)


def chosen_recall() -> float | None:
    return Triage.objects.values_list("recall", flat=True).first()


@transaction.atomic
def choose_recall(recall: float | None, by: int | None = None) -> None:
    """None turns triage off. A worker then sorts the queue again."""
    Triage.objects.all().delete()
    if recall:
        Triage.objects.create(recall=recall)
    post("prelabel", by=by)


def sort_queue() -> None:
    """Bring the queue in line with the recall and the active model, whatever has changed."""
    version, recall = active_version(), chosen_recall()
    threshold = Evidence(version).threshold(recall) if version and recall else None
    low = Prediction.objects.none()
    if threshold:
        low = Prediction.objects.filter(
            article=OuterRef("pk"), version=version, score__lt=threshold.score
        )
    recalled = Recalled.objects.filter(article=OuterRef("pk"))
    for articles in _batches(set_aside_items().filter(~Exists(low))):
        bring_back(articles)
    for articles in _batches(untouched_items().filter(Exists(low), ~Exists(recalled))):
        set_aside(articles)


@transaction.atomic
def recall_article(article_id: int, by: int | None) -> bool:
    """Bring an article back for good. False if it was not set aside."""
    if was_aside := bring_back_seen(article_id):
        Recalled.objects.update_or_create(article_id=article_id, defaults={"by_id": by})
    return was_aside


def _batches(items: QuerySet[QueueItem]) -> list[list[int]]:
    """Short transactions, so that no vote waits for long."""
    ids = list(items.values_list("pk", flat=True))
    return [ids[start : start + BATCH_SIZE] for start in range(0, len(ids), BATCH_SIZE)]
