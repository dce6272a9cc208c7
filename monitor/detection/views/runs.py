"""Where admins start, watch, cancel and schedule training."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotation.wording import explained
from ml.classifiers import MODELS
from ml.messages import UserError
from monitor.detection import runs
from monitor.detection.charts import loss_chart
from monitor.detection.dataset import decided_counts, shortage
from monitor.detection.forms import RunForm
from monitor.detection.models import ModelVersion, Schedule
from monitor.detection.versions import active_version, predecessor
from monitor.jobs.board import cancel
from monitor.jobs.models import Job

may_train = permission_required("detection.add_modelversion", raise_exception=True)


@may_train
def models(request: HttpRequest) -> HttpResponse:
    training, order, active = runs.runs().last(), Schedule.objects.first(), active_version()
    form = RunForm(request.POST or None, initial=_last_choice(training, order))
    if form.is_valid():
        _submit(request, form.cleaned_data)
        return redirect("models")
    too_few = shortage()
    context = {
        "form": form,
        "kinds": MODELS,
        "decided": decided_counts(),
        "too_few": too_few and explained(too_few),
        "training": training,
        "chart": training and loss_chart(training.curve),
        "order": order,
        "new_decisions": runs.new_decisions(order),
        "prelabelling": Job.objects.filter(kind="prelabel").last(),
        "active": active,
        "way_back": active and predecessor(active),
        "versions": ModelVersion.objects.order_by("-id"),
    }
    return render(request, "detection/models.html", context)


def _last_choice(training: Job | None, order: Schedule | None) -> dict[str, Any]:
    choice: dict[str, Any] = {"model": next(iter(MODELS))}
    if order:
        choice |= {"model": order.model, "every": order.every, **order.options}
    if training:
        choice |= {"model": training.parameters["model"], **training.parameters.get("options", {})}
    return choice


def _submit(request: HttpRequest, chosen: dict[str, Any]) -> None:
    model, options = chosen["model"], runs.options_for(chosen["model"], chosen)
    if "schedule" in request.POST:
        runs.schedule(chosen["every"], model, options)
        return
    try:
        runs.start_run(model, options, again=chosen["again"], by=request.user.pk)
    except UserError as error:
        messages.error(request, explained(error))


@may_train
def curve(request: HttpRequest, job_id: int) -> HttpResponse:
    """Polled while a run trains."""
    job = get_object_or_404(runs.runs(), id=job_id)
    return render(request, "detection/_points.html", {"chart": loss_chart(job.curve), "live": job})


@may_train
@require_POST
def cancel_run(request: HttpRequest, job_id: int) -> HttpResponse:
    if not cancel(runs.runs().filter(id=job_id)):
        messages.error(request, _("That run had ended already."))
    return redirect("models")


@may_train
@require_POST
def unschedule(request: HttpRequest) -> HttpResponse:
    runs.unschedule()
    return redirect("models")
