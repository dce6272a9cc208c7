"""The dashboard, and the list of articles behind each of its numbers."""

from django.contrib.auth.decorators import permission_required
from django.core.paginator import Paginator
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from annotation.decisions import sealed_among
from annotation.labels import labels_of
from crawler.models import Article
from monitor.dashboards import counts
from monitor.dashboards.chart import weekly_chart
from monitor.dashboards.forms import ArticlesForm, DashboardForm
from monitor.detection.versions import active_version

may_read = permission_required("crawler.view_article", raise_exception=True)


@may_read
def dashboard(request: HttpRequest) -> HttpResponse:
    form = DashboardForm(request.GET)
    context: dict[str, object] = {"form": form, "has_articles": Article.objects.exists()}
    if selection := form.selection():
        weeks = counts.by_week(selection)
        context |= {
            "totals": counts.totals(selection),
            "groups": counts.by_group(selection),
            "outlets": counts.by_outlet(selection),
            "weeks": weeks,
            "chart": weekly_chart(weeks),
            "active": active_version(),
        }
    return render(request, "dashboards/dashboard.html", context)


@may_read
def articles(request: HttpRequest) -> HttpResponse:
    form = ArticlesForm(request.GET)
    selection = form.selection()
    chosen = selection.articles() if selection else Article.objects.none()
    # Only ids are sorted, so that a long list doesn't carry its texts along.
    ids = chosen.order_by(F("date").desc(nulls_last=True), "-id").values_list("id", flat=True)
    page = Paginator(ids, 50).get_page(request.GET.get("page"))
    shown = Article.objects.select_related("outlet", "prediction", "queue_item").in_bulk(list(page))
    labels = labels_of(list(shown.values()))
    sealed = sealed_among(shown.values())
    rows = [(shown[pk], labels[pk].decision, pk in sealed) for pk in page]
    return render(request, "dashboards/articles.html", {"form": form, "page": page, "rows": rows})
