from django.contrib.auth.decorators import login_not_required
from django.urls import include, path
from django.views.i18n import set_language

from monitor import navigation

urlpatterns = [
    path("", navigation.home, name="home"),
    path("language/", login_not_required(set_language), name="set_language"),
    path("", include("annotation.urls")),
    path("", include("monitor.accounts.urls")),
    path("", include("monitor.dashboards.urls")),
    path("", include("monitor.detection.urls")),
    path("", include("monitor.api.urls")),
    path("", include("monitor.exports.urls")),
    path("", include("monitor.intake.urls")),
    path("", include("monitor.jobs.urls")),
    path("", include("monitor.alerts.urls")),
    path("", include("monitor.reports.urls")),
    path("", include("monitor.today.urls")),
    path("", include("monitor.search.urls")),
]
