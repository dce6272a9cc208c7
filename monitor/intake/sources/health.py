"""The pages that say how each source is doing."""

import math
from datetime import date
from typing import NamedTuple

from django.contrib.auth.decorators import permission_required
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from crawler.health import Health
from crawler.models import Source
from crawler.models.crawls import MAX_ATTEMPTS

may_see = permission_required("crawler.view_source", raise_exception=True)

_BAR_STEP, _BAR_HEIGHT = 5, 24
_FILES_SHOWN = 100


class Bar(NamedTuple):
    day: date
    added: int
    x: int
    y: int
    height: int


@may_see
def overview(request: HttpRequest) -> HttpResponse:
    healths = [Health(source) for source in Source.objects.all()]
    healths.sort(key=lambda health: (not health.source.enabled, not health.signs))
    context = {
        "rows": [(health, _bars(health)) for health in healths],
        "troubled": sum(health.source.enabled and bool(health.signs) for health in healths),
    }
    return render(request, "sources/health.html", context)


@may_see
def history(request: HttpRequest, source_id: int) -> HttpResponse:
    source = get_object_or_404(Source, id=source_id)
    live = Q(attempts__lt=MAX_ATTEMPTS)
    context = {
        "source": source,
        "health": Health(source),
        "feeds": source.feeds.filter(address__in=source.feed_addresses),
        "files": source.files.exclude(failure=[]).order_by("-id")[:_FILES_SHOWN],
        "backlog": source.pending.aggregate(
            days=Count("id", filter=live & Q(url="")),
            pages=Count("id", filter=live & ~Q(url="")),
            given_up=Count("id", filter=~live),
        ),
        "page": Paginator(source.crawls.all(), 24).get_page(request.GET.get("page")),
    }
    return render(request, "sources/history.html", context)


def _bars(health: Health) -> list[Bar]:
    """A day without articles keeps a hairline, so that it reads as a day."""
    most = max(*health.days.values(), 1)
    bars = []
    for position, (day, added) in enumerate(health.days.items()):
        height = 1 + math.ceil((_BAR_HEIGHT - 1) * added / most)
        bars.append(Bar(day, added, position * _BAR_STEP, _BAR_HEIGHT - height, height))
    return bars
