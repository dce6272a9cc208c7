"""How much a coder has read today, against the cap that they set themselves."""

from datetime import date, datetime, time
from typing import NamedTuple

from django.db.models import Count, DateTimeField
from django.utils import timezone

from annotation.models import Preferences, Vote
from annotation.prepared import Prepared, Slot

_PREFERENCES = Prepared(Preferences.objects.filter(coder=Slot("coder")))
_VOTES_SINCE = Prepared(
    Vote.objects.filter(
        coder=Slot("coder"), cast_at__gte=Slot("since", DateTimeField()), undone_at=None
    )
    .values("coder")
    .values_list(Count("id"))
)


class Workload(NamedTuple):
    today: int
    preferences: Preferences

    @property
    def left(self) -> int:
        """The cap ends the handing out. A vote that comes all the same is never refused."""
        return max(0, self.preferences.daily_cap - self.today)


def preferences_of(coder_id: int) -> Preferences:
    chosen = _PREFERENCES.objects(coder=coder_id)
    return chosen[0] if chosen else Preferences(coder_id=coder_id)


def workload_of(coder_id: int) -> Workload:
    counts = _VOTES_SINCE.rows(coder=coder_id, since=start_of(timezone.localdate()))
    return Workload(sum(count for (count,) in counts), preferences_of(coder_id))


def start_of(day: date) -> datetime:
    """Days are those of `TIME_ZONE`, wherever the server stands."""
    return datetime.combine(day, time.min, timezone.get_current_timezone())
