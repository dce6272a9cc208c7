"""The dashboard."""

from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from crawler.models import Article
from monitor.dashboards import counts
from monitor.dashboards.chart import weekly_chart
from monitor.dashboards.forms import DashboardForm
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
