"""Where admins say where articles come from: archives to crawl, and files."""

import uuid

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.core.files.storage import FileSystemStorage
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from crawler.models import Source
from crawler.quality import language_model
from monitor.forms import DayInput
from monitor.intake.importing import upload_folder
from monitor.intake.schedule import last_crawl, post_crawl
from monitor.jobs.board import post
from monitor.jobs.models import Job

may_manage = permission_required("crawler.change_source", raise_exception=True)

_BASICS = ["name", "list_address", "first_day", "enabled", "interval", "delay"]


class SourceForm(forms.ModelForm[Source]):
    class Meta:
        model = Source
        fields = [
            *_BASICS,
            "clipping_links",
            "next_link",
            *(field.name for field in Source._meta.fields if field.name.endswith("_selector")),
        ]
        widgets = {"first_day": DayInput}


class UploadForm(forms.Form):
    file = forms.FileField(
        label=_("File"),
        max_length=200,
        help_text=_("JSON Lines, plain or gzipped, up to 1 GB. Each line needs a “text”."),
    )


@may_manage
def sources(request: HttpRequest) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        file, upload = form.cleaned_data["file"], uuid.uuid4().hex
        FileSystemStorage(upload_folder(upload)).save(file.name, file)
        post("import", subject=file.name, by=request.user.pk, upload=upload)
        return redirect("sources")
    counted = Source.objects.annotate(article_count=Count("articles")).order_by("name")
    return render(
        request,
        "intake/sources.html",
        {
            "sources": [(source, last_crawl(source)) for source in counted],
            "form": form,
            "importing": Job.objects.filter(kind="import").last(),
            "language_model": language_model(),
            "building": Job.objects.filter(kind="language_model").last(),
        },
    )


@may_manage
def source(request: HttpRequest, source_id: int | None = None) -> HttpResponse:
    stored = get_object_or_404(Source, id=source_id) if source_id else None
    form = SourceForm(request.POST or None, instance=stored)
    if not form.is_valid():
        return render(request, "intake/source.html", {"form": form, "basics": _BASICS})
    if {"first_day", "list_address", "clipping_links", "next_link"} & set(form.changed_data):
        form.instance.complete_through = None
    saved = form.save()
    if saved.enabled:
        post_crawl(saved, request.user.pk)
    messages.success(request, gettext("Saved."))
    return redirect("sources")


@may_manage
@require_POST
def crawl_now(request: HttpRequest, source_id: int) -> HttpResponse:
    post_crawl(get_object_or_404(Source, id=source_id), request.user.pk)
    return redirect("sources")


@may_manage
@require_POST
def build_language_model(request: HttpRequest) -> HttpResponse:
    post("language_model", by=request.user.pk)
    return redirect("sources")
