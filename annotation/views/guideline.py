"""Reading the guideline and its history, and writing its next version."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotation.guideline import changes, publish, restore
from annotation.models import Guideline
from annotation.views.requests import posted_number, telling, user_id

may_write = permission_required("annotation.add_guideline", raise_exception=True)


class GuidelineForm(forms.ModelForm[Guideline]):
    class Meta:
        model = Guideline
        fields = ["text_tr", "text_en", "summary"]


def guideline(request: HttpRequest, number: int | None = None) -> HttpResponse:
    latest = Guideline.objects.latest()
    shown = latest if number is None else get_object_or_404(Guideline, number=number)
    before = Guideline.objects.filter(number=shown.number - 1).first()
    versions = Guideline.objects.select_related("author").defer("text_tr", "text_en")
    return render(
        request,
        "annotation/guideline.html",
        {
            "shown": shown,
            "latest": latest,
            "changes": changes(before, shown) if before else [],
            "versions": versions.order_by("-number"),
        },
    )


@may_write
def edit(request: HttpRequest) -> HttpResponse:
    latest = Guideline.objects.latest()
    form = GuidelineForm(
        request.POST or None,
        instance=Guideline(author_id=user_id(request)),
        initial={"text_tr": latest.text_tr, "text_en": latest.text_en},
    )
    seen = get_object_or_404(Guideline, number=posted_number(request, "after") or latest.number)
    context = {"form": form, "after": seen.number}
    if not form.is_valid():
        return render(request, "annotation/guideline_form.html", context)
    if "preview" in request.POST:
        return render(request, "annotation/guideline_form.html", {**context, "previewing": True})
    if form.instance.lines == latest.lines:
        messages.info(request, _("The text is as it was, so no version was added."))
        return redirect("guideline")
    with telling(request):
        publish(form.instance, after=seen.number)
        messages.success(request, _("Saved."))
        return redirect("guideline")
    theirs = Guideline.objects.latest()
    context |= {"after": theirs.number, "theirs": theirs, "changes": changes(seen, theirs)}
    return render(request, "annotation/guideline_form.html", context)


@may_write
@require_POST
def restore_version(request: HttpRequest, number: int) -> HttpResponse:
    earlier = get_object_or_404(Guideline, number=number)
    with telling(request):
        restore(earlier, user_id(request), after=posted_number(request, "after") or number)
        messages.success(request, _("Saved."))
    return redirect("guideline")
