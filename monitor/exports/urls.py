from django.urls import path

from monitor.exports import views

urlpatterns = [path("exports/<slug:format_name>/", views.export, name="export")]
