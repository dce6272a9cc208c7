import hashlib
from typing import Any, NamedTuple

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrPromise

from crawler.alphabet import alphabetical
from crawler.models import Keyword, Pattern, TargetGroup
from monitor.intake.lexicon import preview
from monitor.intake.lexicon.forms import GroupForm, KeywordForm, PatternForm
from monitor.jobs.board import post
from monitor.jobs.models import Job

may_edit = permission_required("crawler.change_targetgroup", raise_exception=True)


class Part(NamedTuple):
    title: StrPromise
    form: type[forms.ModelForm[Any]]
    search: preview.Search
    removable: bool = True


PARTS = {
    # Findings point at groups, so a group is never removed.
    "groups": Part(_("Target group"), GroupForm, preview.group_names, removable=False),
    "words": Part(_("Watch word"), KeywordForm, preview.watch_words),
    "patterns": Part(_("Pattern"), PatternForm, preview.patterns),
}


@may_edit
def lexicon(request: HttpRequest) -> HttpResponse:
    return render(
        request,
        "intake/lexicon.html",
        {
            "groups": sorted(TargetGroup.objects.all(), key=alphabetical),
            "words": sorted(Keyword.objects.all(), key=alphabetical),
            "patterns": Pattern.objects.prefetch_related("groups").order_by("family", "id"),
            "reanalysis": Job.objects.filter(kind="reanalyse").last(),
        },
    )


@may_edit
def entry(request: HttpRequest, part_name: str, entry_id: int | None = None) -> HttpResponse:
    """A change is saved only once the admin has seen the preview of that very change."""
    if part_name not in PARTS:
        raise Http404
    part = PARTS[part_name]
    model = part.form._meta.model
    assert model
    stored = get_object_or_404(model, id=entry_id) if entry_id else None
    action = request.POST.get("action", "")
    removing = stored is not None and part.removable and action in ("preview_removal", "remove")
    form = part.form(None if removing else request.POST or None, instance=stored)
    sample = request.POST.get("sample", "")[:5000]
    context = {"part": part, "form": form, "entry_id": entry_id, "sample": sample}
    if removing or form.is_valid():
        change = model._default_manager.filter(id=entry_id).delete if removing else form.save
        digest = "removal" if removing else _digest(form)
        if action in ("save", "remove") and request.POST.get("previewed") == digest:
            with transaction.atomic():
                change()
                post("reanalyse", by=request.user.pk)
            messages.success(request, gettext("Saved. The archive is being searched again."))
            return redirect("lexicon")
        shown = preview.preview(change, part.search, sample)
        context |= {"preview": shown, "previewed": digest, "removing": removing}
    return render(request, "intake/lexicon_entry.html", context)


def _digest(form: forms.ModelForm[Any]) -> str:
    return hashlib.sha256(repr([field.value() for field in form]).encode()).hexdigest()
