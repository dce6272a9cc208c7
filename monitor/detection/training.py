"""Training a new version, and deciding whether it takes over."""

import uuid
from contextlib import suppress

from django.db import transaction

from crawler.lexicon import current_lexicon
from crawler.models import Split
from ml import classifiers
from ml.classifiers import Scores
from ml.messages import Progress, UserError, gettext_noop
from monitor.detection.dataset import decided_records
from monitor.detection.models import ModelVersion
from monitor.detection.versions import activate, active_version


def retrain(progress: Progress, *, model: str, checkpoint: str = "") -> dict[str, object]:
    """Train on the decided articles. The active model stays if this fails, or does worse."""
    progress(gettext_noop("Collecting the decided articles"), 0, 0)
    splits, lexicon = decided_records(), current_lexicon()
    version = ModelVersion(name=model, folder_name=uuid.uuid4().hex)
    candidate = classifiers.train(
        model,
        splits[Split.TRAIN],
        splits[Split.DEV],
        version.folder,
        lexicon=lexicon,
        settings=classifiers.Settings(checkpoint=checkpoint or classifiers.DEFAULT_CHECKPOINT),
        progress=progress,
    )
    scores = classifiers.evaluate(candidate, splits[Split.TEST], progress)
    version.manifest = candidate.manifest.model_dump(mode="json", exclude={"files"})
    version.test_scores = scores.model_dump()
    del candidate  # two encoders at once may not fit

    rival = None
    if active := active_version():
        with suppress(UserError):  # a model that no longer opens is no rival
            loaded = classifiers.load(active.folder, lexicon)
            rival = classifiers.evaluate(loaded, splits[Split.TEST], progress)
            version.rival_scores = rival.model_dump()
    with transaction.atomic():
        version.save()
        if rival is None or _no_worse(scores, rival):
            activate(version)
    return {"version": version.id, "active": version.active, "test": version.test_scores}


def _no_worse(candidate: Scores, rival: Scores) -> bool:
    """Without test articles that tell them apart, the admin decides."""
    if candidate.macro_f1 is None or rival.macro_f1 is None:
        return False
    return candidate.macro_f1 >= rival.macro_f1
