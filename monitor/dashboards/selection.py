"""Which articles a number counts. The number and the list behind it both come from here."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from datetime import date
from typing import Any, NamedTuple, Self

from django.db.models import Exists, OuterRef, QuerySet
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrPromise

from annotation.models import SEALED, Decision, Finding, QueueItem, Verdict
from crawler.models import Article, NamedGroup
from monitor.detection.models import PredictedGroup, Prediction

UNKNOWN = "-"
"""Stands for no group, or for an outlet that is not known. No slug looks like it."""


class Measure(NamedTuple):
    label: StrPromise
    members: Callable[[], QuerySet[Any]] | None
    """Rows whose `article` it counts. None counts every article."""
    targets: Callable[[], QuerySet[Any]]
    """Rows with the `article` and the `group` under which it is counted."""


def _decisions() -> QuerySet[Decision]:
    return Decision.objects.filter(current=True)


def _flagged(rows: QuerySet[Any]) -> QuerySet[Any]:
    """Even a count would give a blind article's pre-label away, once filters narrow it down."""
    sealed = QueueItem.objects.filter(SEALED, article=OuterRef("article"))
    return rows.filter(~Exists(sealed), flagged=True)


MEASURES = {
    "collected": Measure(_("Collected"), None, NamedGroup.objects.all),
    "decided": Measure(_("Decided"), _decisions, NamedGroup.objects.all),
    "flagged": Measure(
        _("Flagged"),
        lambda: _flagged(Prediction.objects.all()),
        lambda: _flagged(PredictedGroup.objects.all()),
    ),
    "confirmed": Measure(
        _("Confirmed"),
        lambda: _decisions().filter(verdict=Verdict.HATEFUL),
        lambda: Finding.objects.filter(
            decision__current=True, decision__verdict=Verdict.HATEFUL, group__isnull=False
        ),
    ),
}


@dataclass(frozen=True)
class Selection:
    measure: str = "collected"
    group: str = ""
    outlet: str = ""
    since: date | None = None
    until: date | None = None
    undated: bool = False

    def articles(self) -> QuerySet[Article]:
        measure = MEASURES[self.measure]
        articles = Article.objects.all()
        if measure.members:
            articles = articles.filter(id__in=measure.members().values("article"))
        if self.group == UNKNOWN:
            articles = articles.exclude(id__in=measure.targets().values("article"))
        elif self.group:
            targets = measure.targets().filter(group__slug=self.group)
            articles = articles.filter(id__in=targets.values("article"))
        if self.outlet:
            articles = articles.filter(outlet=None if self.outlet == UNKNOWN else int(self.outlet))
        if self.since:
            articles = articles.filter(date__gte=self.since)
        if self.until:
            articles = articles.filter(date__lte=self.until)
        return articles.filter(date=None) if self.undated else articles

    def within(self, since: date, until: date) -> Self:
        return replace(
            self, since=max(since, self.since or since), until=min(until, self.until or until)
        )

    @property
    def label(self) -> StrPromise:
        return MEASURES[self.measure].label

    @property
    def url(self) -> str:
        return reverse("articles", query={k: v for k, v in asdict(self).items() if v})
