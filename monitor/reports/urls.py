from django.urls import path

from monitor.reports import views

urlpatterns = [
    path("reports/", views.reports, name="reports"),
    path("reports/new/", views.new_report, name="new_report"),
    path("reports/<int:report_id>/", views.report, name="report"),
    path("reports/<int:report_id>/edit/", views.edit_report, name="edit_report"),
    path("reports/<int:report_id>/examples/", views.pick_examples, name="report_examples"),
    path("reports/<int:report_id>/download/", views.download, name="download_report"),
    path("reports/<int:report_id>/changes/", views.changes, name="report_changes"),
    path("reports/<int:report_id>/act/", views.act, name="act_on_report"),
]
