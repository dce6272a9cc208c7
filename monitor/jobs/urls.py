from django.urls import path

from monitor.jobs import views

urlpatterns = [
    path("jobs/", views.jobs, name="jobs"),
    path("jobs/<int:job_id>/progress/", views.progress, name="job_progress"),
]
