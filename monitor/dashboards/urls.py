from django.urls import path

from monitor.dashboards import article, overview

urlpatterns = [
    path("dashboard/", overview.dashboard, name="dashboard"),
    path("articles/<int:article_id>/", article.article, name="article"),
]
