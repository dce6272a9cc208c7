from django.urls import path

from monitor.today import deciding, page

urlpatterns = [
    path("today/", page.today, name="today"),
    path("today/decide/<int:article_id>/", deciding.decide_flagged, name="decide_flagged"),
]
