from django.urls import path

from monitor.dashboards import article, overview

urlpatterns = [
    path("dashboard/", overview.dashboard, name="dashboard"),
    path("articles/", overview.articles, name="articles"),
    path("articles/<int:article_id>/", article.article, name="article"),
]
