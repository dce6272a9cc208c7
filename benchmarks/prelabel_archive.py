"""The archive that `benchmarks.prelabel` scores. Import this after `django.setup()`."""

import json
import shutil
import time
import uuid
from collections.abc import Iterable, Iterator
from itertools import count, cycle, islice
from pathlib import Path

from django.core.management import call_command
from django.db import transaction

from annotation.models import Assignment, Preferences
from annotation.queue import SECOND_READING, enqueue
from benchmarks.desk_http import PASSWORD
from benchmarks.year import records_of
from crawler.batches import BATCH_SIZE, in_batches
from crawler.lexicon import current_lexicon
from crawler.models import Article, OcrStatus, TargetGroup
from crawler.naming import Names, find_names, link_names
from crawler.stories import likeness, split_of
from ml.classifiers.bundle import read_manifest
from ml.messages import no_progress
from ml.text import normalize
from monitor.accounts.models import User
from monitor.detection.models import HeldOutScore, ModelVersion, PredictedGroup, Prediction
from monitor.detection.prelabelling import Prelabeller, prelabel_archive
from monitor.jobs.board import post
from monitor.jobs.models import Job

DESK_STOCK = 10_000
"""Other articles, first in the queue, so that the coder decides none of those that are timed."""


class Archive:
    """News that names a group, repeated with a closing line that makes each copy its own story.

    It is stored directly: the OCR filter would take minutes, and changes nothing that is timed.
    """

    def __init__(self, news: Path, bundle: Path, coder: str, *, any_group: bool) -> None:
        call_command("migrate", verbosity=0)
        manifest = read_manifest(bundle).model_dump(mode="json")
        self._version = ModelVersion.objects.create(
            name=manifest["name"],
            folder_name=uuid.uuid4().hex,
            active=True,
            manifest=manifest,
            test_scores={},
        )
        shutil.copytree(bundle, self._version.folder)
        user = User.objects.create_user(coder, password=PASSWORD)
        user.give_role("volunteer")
        Preferences.objects.create(coder=user, daily_cap=100_000)
        self._supply = _copies(_naming_a_group(news, any_group))
        self._stock_the_desk()
        self._timed = Article.objects.filter(id__gt=Article.objects.latest("id").id)

    def _stock_the_desk(self) -> None:
        for _ in range(DESK_STOCK // BATCH_SIZE):
            _store(islice(self._supply, BATCH_SIZE))
        Prediction.objects.bulk_create(
            Prediction(article_id=article, version=self._version, score=0, flagged=False)
            for article in Article.objects.values_list("id", flat=True)
        )
        Assignment.objects.update(priority=SECOND_READING)
        prelabel_archive(no_progress)

    def grow_to(self, size: int) -> None:
        while missing := size - self._timed.count():
            _store(islice(self._supply, min(missing, BATCH_SIZE)))

    def write(self, path: Path) -> None:
        with path.open("w", encoding="utf-8") as file:
            for row in self._timed.values("id", "title", "text").iterator():
                print(json.dumps(row, ensure_ascii=False), file=file)

    def forget_scores(self) -> None:
        for model in (Prediction, PredictedGroup, HeldOutScore):
            model.objects.filter(article__in=self._timed).delete()

    def scored(self) -> int:
        return Prediction.objects.filter(article__in=self._timed).count()

    def post_job(self) -> Job:
        return post("prelabel")

    def storing_ms(self, batches: int = 5) -> float:
        """The CPU time that an article's pre-label takes to store, suggestion and priority too."""
        prelabeller, seconds, articles = Prelabeller(self._version), 0.0, 0
        for batch in islice(in_batches(self._timed, size=200), batches):
            found = dict(zip(batch, prelabeller.predict(batch), strict=True))
            started = time.thread_time()
            prelabeller.store(found)
            seconds += time.thread_time() - started
            articles += len(batch)
        return 1000 * seconds / articles


def _naming_a_group(news: Path, any_group: bool) -> Iterator[tuple[str, str, Names]]:
    lexicon = current_lexicon()
    queued = set(TargetGroup.objects.filter(queues=True).values_list("slug", flat=True))
    for record in records_of(news):
        text = normalize(record.text)
        names = find_names(record.title, text, lexicon)
        if names.groups & queued or (any_group and names.groups):
            yield record.title, text, names


def _copies(originals: Iterator[tuple[str, str, Names]]) -> Iterator[tuple[Article, Names]]:
    for number, (title, original, names) in zip(count(1), cycle(originals)):
        text = f"{original}\n\nHaber no. {number}"
        story = likeness(text).cluster
        copy = Article(
            title=title,
            text=text,
            mentions=names.mentions,
            fingerprint=story,
            cluster=story,
            split=split_of(story),
            ocr_status=OcrStatus.CLEAN,
        )
        yield copy, names


@transaction.atomic
def _store(drafts: Iterable[tuple[Article, Names]]) -> None:
    found = list(drafts)
    articles = Article.objects.bulk_create(article for article, _ in found)
    link_names({article.id: names for article, names in found})
    enqueue(articles)
