from django.contrib.auth.decorators import permission_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django_htmx.http import HttpResponseClientRefresh

from monitor.jobs.models import Job

may_watch = permission_required("jobs.view_job", raise_exception=True)


@may_watch
def jobs(request: HttpRequest) -> HttpResponse:
    newest = Job.objects.select_related("requested_by").reverse()
    page = Paginator(newest, 30).get_page(request.GET.get("page"))
    return render(request, "jobs/jobs.html", {"page": page})


@may_watch
def progress(request: HttpRequest, job_id: int) -> HttpResponse:
    """Polled while a job runs. Its end changes the page around it, so that is loaded anew."""
    job = get_object_or_404(Job, id=job_id)
    if not job.is_unfinished and "refresh" in request.GET:
        return HttpResponseClientRefresh()
    return render(request, "jobs/_job.html", {"job": job, "refresh": "refresh" in request.GET})
