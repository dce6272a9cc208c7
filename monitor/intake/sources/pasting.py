"""Adding one article by its address."""

from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from crawler.web_addresses import lasting
from monitor.intake.sources.forms import AddressForm
from monitor.jobs.board import post
from monitor.jobs.models import Job

_SHOWN = 10


@permission_required("crawler.change_article", raise_exception=True)
def paste(request: HttpRequest) -> HttpResponse:
    form = AddressForm(request.POST or None)
    if form.is_valid():
        url = lasting(form.cleaned_data["url"])
        post("address", subject=url[:200], by=request.user.pk, url=url)
        return redirect("paste_address")
    jobs = list(Job.objects.filter(kind="address", requested_by=request.user.pk).reverse()[:_SHOWN])
    context = {"form": form, "jobs": jobs, "busy": any(job.is_unfinished for job in jobs)}
    return render(request, "sources/paste.html", context)
