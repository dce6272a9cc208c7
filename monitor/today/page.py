"""What came in, what is flagged, what awaits review, what is quiet and what is rising."""

from datetime import date

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from annotation.models import Category
from annotation.views.requests import user_id
from annotation.views.review import may_decide
from crawler.health import troubled
from crawler.models import Article
from monitor.alerts.inbox import alerts_of
from monitor.dashboards.counts import Counts
from monitor.dashboards.figures import Row
from monitor.dashboards.periods import DAY, Period
from monitor.dashboards.selection import Selection
from monitor.dashboards.sieve import Sieve
from monitor.today.flagged import entries, undecided

FLAGGED_SHOWN = 10
ALERTS_SHOWN = 5


@may_decide
@never_cache
def today(request: HttpRequest) -> HttpResponse:
    sieve, day = Sieve(), timezone.localdate()
    week = Period(day - 6 * DAY, day)
    days = Counts(Selection().during(week), sieve=sieve).series("day").rows[::-1]
    page = Paginator(undecided(sieve), FLAGGED_SHOWN).get_page(request.GET.get("page"))
    alerts = alerts_of(user_id(request), dismissed=False)
    context = {
        "day": day,
        "has_articles": Article.objects.exists(),
        "days": days,
        "newest": _newest(day) if all(row.gap for row in days) else None,
        "awaiting": len(sieve.ids(Selection("awaiting"))),
        "page": page,
        "entries": entries(page),
        "categories": Category.objects.all(),
        "alerts": alerts[:ALERTS_SHOWN],
        "unseen": alerts_of(user_id(request), dismissed=False, seen=False).count(),
        "rising": _rising(sieve, week),
        "troubles": troubled(),
    }
    return render(request, "today/today.html", context)


def _newest(today: date) -> date | None:
    dates = Article.objects.filter(date__lte=today).order_by("date").values_list("date", flat=True)
    return dates.last()


def _rising(sieve: Sieve, week: Period) -> list[Row]:
    """Against the four weeks before."""
    before = Period(week.since - 28 * DAY, week.since - DAY)
    counts = Counts(Selection("flagged").during(week), "stories", before, sieve=sieve)
    return [row for row in counts.by("group").rows if row.trend("flagged") == "rising"]
