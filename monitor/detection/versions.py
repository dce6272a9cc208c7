"""Which model pre-labels. Where a version may be None, that stands for the patterns."""

import shutil

from django.db import transaction

from ml import classifiers
from ml.classifiers.bundle import read_manifest
from ml.lexicon import Lexicon
from ml.messages import UserError
from monitor.detection.models import HeldOutScore, Learnt, ModelVersion
from monitor.jobs.board import post


def active_version() -> ModelVersion | None:
    return ModelVersion.objects.filter(active=True).first()


def load(version: ModelVersion | None, lexicon: Lexicon) -> classifiers.Predictor:
    if version is None:
        return classifiers.PatternModel(lexicon)
    return classifiers.load(version.folder, lexicon)


@transaction.atomic
def activate(version: ModelVersion | None, *, rolling_back: bool = False) -> None:
    """From now on this model pre-labels, and it scores the undecided articles again.

    Rolling back keeps a version's own way back, so that each click goes one step further.
    Otherwise it leaves its old place on the way back, which so never runs in a circle.
    """
    before = active_version()
    if version == before:
        return
    ModelVersion.objects.filter(active=True).update(active=False)
    if version:
        usable = ModelVersion.objects.filter(id=version.id, has_files=True)
        if not usable.update(active=True):
            raise _deleted()
        if not rolling_back:
            ModelVersion.objects.filter(replaced=version).update(replaced=usable.get().replaced)
            usable.update(replaced=before)
    post("prelabel")


def choose(version: ModelVersion | None, *, rolling_back: bool = False) -> None:
    """Activate the admin's choice, however it did on the test, if its files are sound."""
    if version:
        if not version.has_files:
            raise _deleted()
        read_manifest(version.folder)
    activate(version, rolling_back=rolling_back)


def predecessor(version: ModelVersion) -> ModelVersion | None:
    """What rolling back leads to: the last active version that still has its files."""
    earlier = version.replaced
    while earlier and not earlier.has_files:
        earlier = earlier.replaced
    return earlier


def delete_files(version: ModelVersion) -> None:
    """Free the disk. The card stays, and so does its name on the pre-labels that it made."""
    with transaction.atomic():
        if not ModelVersion.objects.filter(id=version.id, active=False).update(has_files=False):
            raise UserError("This version is active. Activate another before you delete it.")
        Learnt.objects.filter(version=version).delete()
        HeldOutScore.objects.filter(version=version).delete()
    shutil.rmtree(version.folder, ignore_errors=True)


def _deleted() -> UserError:
    return UserError("The files of this version were deleted. Choose another, or train again.")
