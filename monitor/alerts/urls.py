from django.urls import path

from monitor.alerts import views

urlpatterns = [
    path("alerts/", views.alerts, name="alerts"),
    path("alerts/act/", views.act, name="act_on_alerts"),
    path("alerts/<int:alert_id>/", views.alert, name="alert"),
]
