from django.urls import path

from monitor.detection.views import runs, triage, versions

urlpatterns = [
    path("models/", runs.models, name="models"),
    path("models/runs/<int:job_id>/curve/", runs.curve, name="run_curve"),
    path("models/runs/<int:job_id>/cancel/", runs.cancel_run, name="cancel_run"),
    path("models/unschedule/", runs.unschedule, name="unschedule"),
    path("models/patterns/activate/", versions.activate, name="activate_patterns"),
    path("models/<int:version_id>/", versions.card, name="model_card"),
    path("models/<int:version_id>/activate/", versions.activate, name="activate"),
    path("models/<int:version_id>/delete/", versions.delete_files, name="delete_model"),
    path("models/triage/", triage.triage, name="triage"),
    path("articles/<int:article_id>/bring-back/", triage.bring_back, name="bring_back"),
]
