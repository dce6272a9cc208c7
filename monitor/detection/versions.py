"""Which model pre-labels."""

from django.db import transaction

from monitor.detection.models import ModelVersion
from monitor.jobs.board import post


def active_version() -> ModelVersion | None:
    return ModelVersion.objects.filter(active=True).first()


@transaction.atomic
def activate(version: ModelVersion) -> None:
    """From now on this model pre-labels, and it scores the undecided articles again."""
    ModelVersion.objects.filter(active=True).update(active=False)
    version.active = True
    version.save(update_fields=["active"])
    post("prelabel")
