"""From labelled articles to a model on disk."""

import hashlib
import random
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from ml.classifiers.bundle import LEXICON, MANIFEST, Manifest, hash_files, holds_only_a_model
from ml.classifiers.calibration import Calibration, best_threshold
from ml.classifiers.catalogue import scorer_class
from ml.classifiers.classifier import Classifier, read
from ml.classifiers.evaluation import compare
from ml.classifiers.logbook import CurvePoint, Logbook
from ml.classifiers.settings import Settings
from ml.folders import replacing
from ml.lexicon import Lexicon
from ml.messages import Progress, UserError, gettext_noop, no_progress
from ml.records import Record

MIN_PER_CLASS = 5
_DEFAULTS = Settings()


def train(
    name: str,
    train: Sequence[Record],
    dev: Sequence[Record],
    out: Path,
    *,
    lexicon: Lexicon,
    settings: Settings = _DEFAULTS,
    progress: Progress = no_progress,
    watch: Callable[[CurvePoint], None] | None = None,
) -> Classifier:
    """Learn from `train`, and stop, calibrate and set the threshold on `dev`.

    Records without a label are left out. The folder `out` appears whole or not at all.
    """
    from ml.classifiers.examples import TrainingData

    train, dev = _split(_labelled(train), _labelled(dev), settings.seed)
    kind, log = scorer_class(name, training=True), Logbook(progress, watch)
    with replacing(out, holds_only_a_model) as folder:
        data = TrainingData(train, dev, lexicon, progress)
        scorer = kind.fit(data, settings, log)

        readings = list(read(scorer, dev, lexicon, progress))
        logits = np.array([reading.logits.max() for reading in readings])
        calibration = Calibration.fit(logits, np.array([record.hateful for record in dev]))
        threshold = best_threshold(calibration(logits))

        progress(gettext_noop("Saving the model"), 0, 0)
        scorer.save(folder)
        (folder / LEXICON).write_text(lexicon.model_dump_json(), "utf-8")
        # safetensors writes for its owner alone, which would lock out a worker's other account.
        for weights in folder.rglob("*.safetensors"):
            shutil.copymode(folder / LEXICON, weights)
        manifest = Manifest(
            name=name,
            settings=settings,
            device=scorer.device,
            data_hash=_data_hash(train, dev),
            train_size=len(train),
            train_positives=sum(bool(record.hateful) for record in train),
            dev=compare([reading.prediction(calibration, threshold) for reading in readings], dev),
            calibration=calibration,
            threshold=threshold,
            notes=log.notes,
            curve=log.curve,
            files=hash_files(folder),
        )
        (folder / MANIFEST).write_text(manifest.model_dump_json(indent=2), "utf-8")
    return Classifier(manifest, scorer, lexicon)


def _labelled(records: Sequence[Record]) -> list[Record]:
    return [record for record in records if record.hateful is not None and record.text.strip()]


def _split(train: list[Record], dev: list[Record], seed: int) -> tuple[list[Record], list[Record]]:
    """Check that there is enough to learn from, and lend `dev` a fifth if it lacks a class."""
    hateful, harmless = (
        [record for record in train if record.hateful is label] for label in (True, False)
    )
    if min(len(hateful), len(harmless)) < MIN_PER_CLASS:
        raise UserError(
            "Training needs at least %(needed)s hateful and %(needed)s not hateful articles, "
            "and has %(hateful)s and %(harmless)s. Label more articles first.",
            needed=MIN_PER_CLASS,
            hateful=len(hateful),
            harmless=len(harmless),
        )
    if len({record.hateful for record in dev}) == 2:
        return train, dev
    draw = random.Random(seed)
    kept, lent = [], []
    for records in (hateful, harmless):
        draw.shuffle(records)
        lent += records[: len(records) // 5]
        kept += records[len(records) // 5 :]
    return kept, dev + lent


def _data_hash(*parts: Sequence[Record]) -> str:
    digest = hashlib.sha256()
    for records in parts:
        for record in records:
            digest.update(record.model_dump_json(exclude={"id"}).encode())
        digest.update(b"\n")
    return digest.hexdigest()
