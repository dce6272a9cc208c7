"""Training a new version, with its card."""

import hashlib
import uuid
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from importlib import metadata

from django.db import connection, transaction

from annotation.models import QueueItem
from crawler.lexicon import current_lexicon
from crawler.models import Split
from ml import classifiers
from ml.classifiers import CurvePoint, Settings
from ml.classifiers.bundle import read_manifest
from ml.classifiers.card import Trial, make_card, results
from ml.classifiers.evaluation import compare
from ml.lexicon import Lexicon
from ml.messages import Progress, UserError, gettext_noop
from ml.records import Record
from monitor.detection.contest import Outcome, hold_contest
from monitor.detection.dataset import decided_records, last_decision, shortage
from monitor.detection.folders import training_alone
from monitor.detection.models import ModelVersion
from monitor.detection.versions import activate, active_version

_SKIPPED = gettext_noop(
    "Skipped: version %(version)s has the same decisions, lexicon and settings."
)
_ACTIVE = gettext_noop("Version %(version)s is trained, and now pre-labels.")
_WAITING = gettext_noop("Version %(version)s is trained, but did not take over. Its card says why.")


def retrain(
    progress: Progress,
    *,
    model: str,
    options: Mapping[str, object] | None = None,
    again: bool = False,
    watch: Callable[[CurvePoint], None] = lambda _point: None,
    finish: Callable[[dict[str, object]], None] = lambda _result: None,
) -> dict[str, object]:
    """Train on the decided articles. The active model stays if this fails, or does worse.

    Unless asked `again`, a run that would only repeat an earlier one is skipped.
    `finish` gets the result in the transaction that stores the version, and may raise to undo it.
    """
    if too_few := shortage():
        raise too_few
    settings = Settings.model_validate(options or {})
    with training_alone():
        progress(gettext_noop("Collecting the decided articles"), 0, 0)
        version = ModelVersion(
            name=model, folder_name=uuid.uuid4().hex, last_decision=last_decision()
        )
        splits, lexicon = decided_records(), current_lexicon()
        version.inputs = _digest(model, settings, lexicon, splits)
        if not again and (same := _trained_already(version.inputs)):
            return _report(same, _SKIPPED)

        train, dev, test = (splits[split] for split in (Split.TRAIN, Split.DEV, Split.TEST))
        candidate = classifiers.train(
            model,
            train,
            dev,
            version.folder,
            lexicon=lexicon,
            settings=settings,
            progress=progress,
            watch=watch,
        )
        version.manifest = candidate.manifest.model_dump(mode="json", exclude={"files"})
        tested = list(map(Trial, test, candidate.predict(test, progress)))
        del candidate  # two encoders at once may not fit
        _fill_card(version, tested)

        contested = active_version()
        contest = hold_contest(tested, lexicon, progress)
        version.contest = contest.model_dump()
        with transaction.atomic():
            version.save()
            _remember_learnt(version, [*train, *dev])
            # An admin who chose another model during the contest has the last word.
            if contest.outcome == Outcome.NO_WORSE and active_version() == contested:
                activate(version)
            version.refresh_from_db()
            result = _report(version, _ACTIVE if version.active else _WAITING)
            finish(result)
    return result


def _digest(
    model: str, settings: Settings, lexicon: Lexicon, splits: Mapping[str, Sequence[Record]]
) -> str:
    recipe = (metadata.version("mercek"), model, settings.model_dump_json())
    digest = hashlib.sha256("\n".join([*recipe, lexicon.model_dump_json()]).encode())
    for split, records in splits.items():
        digest.update(split.encode())
        for record in records:
            digest.update(record.model_dump_json().encode())
    return digest.hexdigest()


def _trained_already(inputs: str) -> ModelVersion | None:
    for version in ModelVersion.objects.filter(inputs=inputs, has_files=True).order_by("-id"):
        with suppress(UserError):  # a damaged one is worth training again
            read_manifest(version.folder)
            return version
    return None


def _fill_card(version: ModelVersion, tested: Sequence[Trial]) -> None:
    drawn = QueueItem.objects.filter(reason=QueueItem.Reason.RANDOM)
    at_random = set(drawn.values_list("article", flat=True))
    predictions, records = [case.prediction for case in tested], [case.record for case in tested]
    version.test_scores = compare(predictions, records).model_dump()
    version.card = make_card(tested).model_dump()
    version.random_share = results([c for c in tested if c.record.id in at_random]).model_dump()


def _remember_learnt(version: ModelVersion, records: Sequence[Record]) -> None:
    """Votes wait meanwhile, and the ORM would take seconds over a year's articles."""
    with connection.cursor() as cursor:
        cursor.executemany(
            "INSERT INTO detection_learnt (version_id, article_id) VALUES (%s, %s)",
            [(version.id, record.id) for record in records],
        )


def _report(version: ModelVersion, summary: str) -> dict[str, object]:
    return {
        "version": version.id,
        "active": version.active,
        "skipped": summary == _SKIPPED,
        "test": version.test_scores,
        "summary": summary,
    }
