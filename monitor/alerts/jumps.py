"""Holding each group's last days against its usual level."""

from collections import Counter
from datetime import date

import numpy as np
from django.db import transaction
from django.utils import timezone

from crawler.models import TargetGroup
from ml.jumps import QUIET_DAYS, SPAN, Floats, Jump, Series, find_jumps
from monitor.alerts.models import Alert, Scorer
from monitor.dashboards.counts import Counts
from monitor.dashboards.periods import DAY
from monitor.dashboards.selection import Selection
from monitor.dashboards.sieve import Sieve
from monitor.detection.versions import active_version
from monitor.jobs.models import Job

DAYS_JUDGED = 3
"""The weekend's papers may come on Monday. Older days never raise an alert, so no backfill does."""


def raise_jumps(sieve: Sieve) -> int:
    """Gives the number of new alerts."""
    groups, today = list(TargetGroup.objects.all()), timezone.localdate()
    if not groups:
        return 0
    days = [today - back * DAY for back in reversed(range(SPAN + DAYS_JUDGED))]
    changed = _scorer_since()
    series = Series(
        _stories(sieve, "flagged", groups, days),
        _stories(sieve, "scored", groups, days),
        rescored=sum(day < changed for day in days) if changed else 0,
    )
    return sum(
        _record(sieve, groups[jump.row], days[column], jump)
        for column in range(SPAN, len(days))
        if series.named[:, column].any()
        for jump in find_jumps(series.until(column + 1))
    )


def _stories(sieve: Sieve, measure: str, groups: list[TargetGroup], days: list[date]) -> Floats:
    """Stories, so that an agency's piece in forty papers counts once."""
    by_day = [_by_group(sieve, Selection(measure, day, day)) for day in days]
    return np.array([[stories[group.id] for stories in by_day] for group in groups], float)


def _by_group(sieve: Sieve, selection: Selection) -> Counter[int]:
    """`Counts` has its bases in articles alone, and one harmless agency story would sway them."""
    rows = sieve.targets(selection)
    stories = sieve.facts.articles["story"][rows["article"]]
    return Counter(np.unique([rows["group"], stories], axis=1)[0].tolist())


@transaction.atomic
def _record(sieve: Sieve, group: TargetGroup, day: date, jump: Jump) -> bool:
    """A jump that goes on stays one alert, whose days and figures grow."""
    Scorer.objects.select_for_update().first()  # two checks at once take turns
    alert = Alert.objects.filter(group=group, until__gte=day - QUIET_DAYS * DAY).first()
    if is_new := alert is None:
        since = day - (jump.days - 1) * DAY
        alert = Alert(group=group, since=since, until=day, usual_share=jump.usual_share)
    assert alert
    alert.until = max(alert.period.until, day)
    alert.count = Counts(alert.selection, "stories", sieve=sieve).total.flagged or 0
    alert.scored = _by_group(sieve, alert.selection.but(measure="scored"))[group.id]
    alert.save()
    return is_new


def _scorer_since() -> date | None:
    """The day on which the model or the lexicon last changed."""
    version = active_version()
    reanalysis = Job.objects.filter(kind="reanalyse", state=Job.State.DONE).last()
    signature = f"{version and version.id}/{reanalysis and reanalysis.id}"
    moments = [version.trained_at if version else None, reanalysis and reanalysis.finished_at]
    earliest = max((timezone.localdate(moment) for moment in moments if moment), default=None)
    scorer, _created = Scorer.objects.get_or_create(
        id=1, defaults={"signature": signature, "since": earliest}
    )
    if scorer.signature != signature:
        scorer.signature, scorer.since = signature, timezone.localdate()
        scorer.save()
    return scorer.since
