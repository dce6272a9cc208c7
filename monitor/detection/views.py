"""Where admins retrain, and choose the model that pre-labels."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from annotation.wording import explained
from ml.classifiers import DEFAULT_CHECKPOINT, MODELS
from ml.classifiers.bundle import read_manifest
from ml.messages import UserError
from monitor.detection.dataset import decided_counts
from monitor.detection.models import ModelVersion
from monitor.detection.versions import activate, active_version
from monitor.jobs.board import post
from monitor.jobs.models import Job

may_train = permission_required("detection.add_modelversion", raise_exception=True)


class RetrainForm(forms.Form):
    model = forms.ChoiceField(choices=[(name, name) for name in MODELS])
    checkpoint = forms.CharField(
        label=_("Checkpoint"),
        initial=DEFAULT_CHECKPOINT,
        required=False,
        max_length=500,
        help_text=_("A model's name on the Hugging Face hub, or a folder on the server."),
    )


@may_train
def models(request: HttpRequest) -> HttpResponse:
    form = RetrainForm(request.POST or None)
    training = Job.objects.filter(kind="train").last()
    if form.is_valid():
        if training and training.is_unfinished:
            messages.error(
                request, gettext("A model is being trained already. Wait for it to end.")
            )
        else:
            post(
                "train", subject=form.cleaned_data["model"], by=request.user.pk, **form.cleaned_data
            )
        return redirect("models")
    last_choice: dict[str, Any] = training.parameters if training else {}
    return render(
        request,
        "detection/models.html",
        {
            "form": form if form.is_bound else RetrainForm(initial=last_choice),
            "kinds": MODELS,
            "chosen": last_choice.get("model", next(iter(MODELS))),
            "decided": decided_counts(),
            "training": training,
            "prelabelling": Job.objects.filter(kind="prelabel").last(),
            "active": active_version(),
            "versions": ModelVersion.objects.order_by("-id"),
        },
    )


@may_train
@require_POST
def activate_version(request: HttpRequest, version_id: int) -> HttpResponse:
    version = get_object_or_404(ModelVersion, id=version_id)
    try:
        read_manifest(version.folder)
    except UserError as error:
        messages.error(request, explained(error))
    else:
        activate(version)
    return redirect("models")
