from django.urls import path

from monitor.detection import views

urlpatterns = [
    path("models/", views.models, name="models"),
    path("models/<int:version_id>/activate/", views.activate_version, name="activate"),
]
