"""How much a coder has read today, against the cap that they set themselves."""

from datetime import date, datetime, time
from typing import NamedTuple

from django.utils import timezone

from annotation.models import Preferences, Vote


class Workload(NamedTuple):
    today: int
    preferences: Preferences

    @property
    def left(self) -> int:
        """The cap ends the handing out. A vote that comes all the same is never refused."""
        return max(0, self.preferences.daily_cap - self.today)


def preferences_of(coder_id: int) -> Preferences:
    return Preferences.objects.filter(coder=coder_id).first() or Preferences(coder_id=coder_id)


def workload_of(coder_id: int) -> Workload:
    midnight = start_of(timezone.localdate())
    today = Vote.objects.filter(coder=coder_id, cast_at__gte=midnight, undone_at=None).count()
    return Workload(today, preferences_of(coder_id))


def start_of(day: date) -> datetime:
    """Days are those of `TIME_ZONE`, wherever the server stands."""
    return datetime.combine(day, time.min, timezone.get_current_timezone())
