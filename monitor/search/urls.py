from django.urls import path

from monitor.search import listing

urlpatterns = [
    path("articles/", listing.articles, name="articles"),
]
