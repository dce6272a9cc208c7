"""The folder of models: one run writes to it at a time, and none leaves anything behind."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from filelock import FileLock, Timeout

from ml.messages import UserError
from monitor.detection.models import ModelVersion, models_folder

# A version's folder, or the hidden one in which it is written. Any other is the admin's own.
_OURS = re.compile(r"[0-9a-f]{32}|\.[0-9a-f]{32}-\w+")
_SECONDS_TO_SWEEP = 5


def busy() -> UserError:
    return UserError("A model is being trained already. Wait for it to end.")


@contextmanager
def training_alone() -> Iterator[None]:
    """Hold the folder for a run. The system lifts the lock when the process dies."""
    try:
        held = _lock().acquire(timeout=_SECONDS_TO_SWEEP)
    except Timeout:
        raise busy() from None
    with held:
        try:
            yield
        finally:
            _remove_unowned()


def remove_leftovers() -> None:
    """Delete what killed runs have left, unless a run is under way."""
    with suppress(Timeout), _lock().acquire(blocking=False):
        _remove_unowned()


def _lock() -> FileLock:
    return FileLock(settings.MERCEK_HOME / "training.lock")


def _remove_unowned() -> None:
    owned = set(ModelVersion.objects.filter(has_files=True).values_list("folder_name", flat=True))
    for path in models_folder().glob("*"):
        if _OURS.fullmatch(path.name) and path.name not in owned:
            shutil.rmtree(path, ignore_errors=True)
