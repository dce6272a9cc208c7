"""Where admins say where articles come from."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from crawler.health import Health
from crawler.models import Source
from crawler.offered import offered_sites
from crawler.problems import Problem
from crawler.quality import language_model
from monitor.intake.schedule import crawl_afresh, crawl_jobs, post_crawl
from monitor.intake.sources.forms import FORMS, BackfillForm
from monitor.jobs.board import cancel, post
from monitor.jobs.models import Job

may_manage = permission_required("crawler.change_source", raise_exception=True)

_CRAWLED = Source.objects.exclude(kind=Source.Kind.FOLDER)


@may_manage
def sources(request: HttpRequest) -> HttpResponse:
    counted = Source.objects.annotate(article_count=Count("articles")).order_by("kind", "name")
    context = {
        "sources": [(source, Health(source), crawl_jobs(source).last()) for source in counted],
        "language_model": language_model(),
        "building": Job.objects.filter(kind="language_model").last(),
    }
    return render(request, "sources/sources.html", context)


@sensitive_post_parameters("username", "password")
@may_manage
def source(request: HttpRequest, source_id: int | None = None, kind: str = "") -> HttpResponse:
    stored = get_object_or_404(Source, id=source_id) if source_id else Source(kind=kind)
    context = {"name": stored.name, "has_login": bool(stored.sealed_login), "source": stored}
    form = FORMS[stored.kind](request.POST or None, instance=stored)
    if not form.is_valid():
        context |= {"form": form, "inbox": settings.MERCEK_INBOX}
        return render(request, f"sources/{stored.kind}.html", context)
    previews = "preview" in request.POST and stored.kind != Source.Kind.FOLDER
    if source_id is None:
        stored.enabled &= not previews
    elif {"first_day", "list_address"} & set(form.changed_data):
        stored.listed_at, stored.proven_list = None, ""
        stored.pending.all().delete()
    form.save()
    if previews:
        return preview(request, stored.id)
    if stored.enabled:
        crawl_afresh(stored, request.user.pk)
    messages.success(request, gettext("Saved."))
    return redirect("sources")


@may_manage
def offered(request: HttpRequest) -> HttpResponse:
    sites = offered_sites()
    if chosen := [site for site in sites if site.name in request.POST.getlist("site")]:
        for site in chosen:
            site.save()
            post_crawl(site, request.user.pk)
        return redirect("sources")
    if request.method == "POST":
        messages.error(request, gettext("Tick the sites to crawl."))
    return render(request, "sources/offered.html", {"sites": sites})


@may_manage
def preview(request: HttpRequest, source_id: int) -> HttpResponse:
    source = get_object_or_404(_CRAWLED, id=source_id)
    if request.method == "POST":
        post("preview", subject=source.name, by=request.user.pk, source_id=source.id)
        return redirect("preview_source", source.id)
    job = Job.objects.filter(kind="preview", parameters__source_id=source.id).last()
    result = job.result if job and job.state == Job.State.DONE else {}
    context = {
        "source": source,
        "job": job,
        "articles": result.get("articles"),
        "failure": [Problem(*stored) for stored in result.get("failure", ())],
        "problems": [Problem(*stored) for stored in result.get("faults", ())],
    }
    return render(request, "sources/preview.html", context)


@may_manage
@require_POST
def crawl_now(request: HttpRequest, source_id: int) -> HttpResponse:
    crawl_afresh(get_object_or_404(Source, id=source_id), request.user.pk)
    return redirect("sources")


@may_manage
@require_POST
def switch(request: HttpRequest, source_id: int) -> HttpResponse:
    source = get_object_or_404(Source, id=source_id)
    source.enabled = "on" in request.POST
    source.save(update_fields=["enabled", "saved_at"])
    if source.enabled:
        crawl_afresh(source, request.user.pk)
    else:
        cancel(crawl_jobs(source))
    return redirect("sources")


@may_manage
def backfill(request: HttpRequest, source_id: int) -> HttpResponse:
    source = get_object_or_404(_CRAWLED, id=source_id)
    form = BackfillForm(request.POST or None)
    if not form.is_valid():
        return render(request, "sources/backfill.html", {"source": source, "form": form})
    days = [form.cleaned_data[end].isoformat() for end in ("first", "last")]
    post_crawl(source, request.user.pk, days=days)
    return redirect("sources")


@may_manage
@require_POST
def drop_backlog(request: HttpRequest, source_id: int) -> HttpResponse:
    source = get_object_or_404(Source, id=source_id)
    cancel(crawl_jobs(source))
    source.pending.all().delete()
    return redirect("source_history", source.id)


@may_manage
@require_POST
def remove(request: HttpRequest, source_id: int) -> HttpResponse:
    source = get_object_or_404(Source, id=source_id)
    if source.articles.exists():
        messages.error(request, gettext("It has brought articles, so it can only be switched off."))
    else:
        cancel(crawl_jobs(source))
        source.delete()
    return redirect("sources")


@may_manage
@require_POST
def build_language_model(request: HttpRequest) -> HttpResponse:
    post("language_model", by=request.user.pk)
    return redirect("sources")
