"""What the active model, or the patterns, make of texts that are not stored."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from annotation.models import SEALED, QueueItem
from crawler.lexicon import current_lexicon
from crawler.models import Article
from ml import classifiers
from ml.lexicon import Lexicon
from ml.messages import Progress, no_progress
from ml.records import Record
from ml.text import normalize
from monitor.detection.models import ModelVersion
from monitor.detection.versions import active_version, load
from monitor.exports.records import Row, span_records


def needs_worker(version: ModelVersion | None) -> bool:
    """Whether the model may run on torch, which the web process never loads."""
    if version is None:
        return False
    may_use_gpu = version.manifest["device"] != "cpu"
    return may_use_gpu or not classifiers.MODELS[version.name].predicts_without


def score(
    texts: Sequence[Row], version: ModelVersion | None, progress: Progress = no_progress
) -> Row:
    """Each text has a "title" and a "text". A blind article's own text gets no score."""
    records = [Record.model_construct(text=t["text"], title=t["title"]) for t in texts]
    model = _model(version, version and version.folder, current_lexicon())
    sealed = _sealed({normalize(record.text) for record in records})
    return {
        "model": version.name if version else "patterns",
        "version": version and version.id,
        "scores": [
            None if normalize(record.text) in sealed else _record(prediction)
            for record, prediction in zip(records, model.predict(records, progress), strict=True)
        ],
    }


def score_for_caller(progress: Progress, *, texts: list[Row], caller: int) -> Row:
    """The job. `caller` keeps two people's equal requests from becoming one job."""
    return {**score(texts, active_version(), progress), "scored": len(texts)}


@lru_cache(maxsize=1)
def _model(
    version: ModelVersion | None, _folder: Path | None, lexicon: Lexicon
) -> classifiers.Predictor:
    """The folder is in the key because an id may be another version's after a restore."""
    return load(version, lexicon)


def _sealed(texts: set[str]) -> set[str]:
    sealed = Article.objects.filter(id__in=QueueItem.objects.filter(SEALED).values("article"))
    return set(sealed.filter(text__in=texts).values_list("text", flat=True))


def _record(prediction: classifiers.Prediction) -> Row:
    return {
        "score": prediction.score,
        "hateful": prediction.hateful,
        "groups": [group._asdict() for group in prediction.groups],
        "evidence": span_records(prediction.evidence),
    }
