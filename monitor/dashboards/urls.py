from django.urls import path

from monitor.dashboards import article, overview

_TABS = {
    "dashboard": "dashboard/",
    "groups_dashboard": "dashboard/groups/",
    "press_dashboard": "dashboard/outlets/",
    "stories_dashboard": "dashboard/stories/",
}

urlpatterns = [
    *(path(route, overview.dashboard, {"tab": tab}, name=tab) for tab, route in _TABS.items()),
    path("dashboard/groups/<slug:slug>/", overview.group, name="group_dashboard"),
    path("dashboard/outlets/<int:outlet_id>/", overview.outlet, name="outlet_dashboard"),
    path("dashboard/tables/<slug:name>/", overview.panel, name="dashboard_panel"),
    path("articles/<int:article_id>/", article.article, name="article"),
]
