"""A coder's own pages: what they have read, and the limits that they set themselves."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from annotation.findings import as_value
from annotation.forms import PreferencesForm
from annotation.history import by_verdict, last_days, latest_first, own_votes
from annotation.leases import names_avoided_group, release
from annotation.marks import Mark, reading
from annotation.models import Verdict
from annotation.views.desk import may_vote
from annotation.views.requests import user_id
from annotation.voting import undoable_votes
from annotation.workload import preferences_of, workload_of


@may_vote
@never_cache
def history(request: HttpRequest) -> HttpResponse:
    coder = user_id(request)
    counts, days = by_verdict(coder), last_days(coder)
    context = {
        "page": Paginator(latest_first(coder), 30).get_page(request.GET.get("page")),
        "undoable": set(undoable_votes(request.user).values_list("id", flat=True)),
        "verdicts": dict(Verdict.choices),
        "counts": [(verdict.label, count) for verdict, count in counts.items()],
        "days": days,
        "busiest": max(day.votes for day in days) or 1,
        "workload": workload_of(coder),
    }
    return render(request, "annotation/history.html", context)


@may_vote
@never_cache
def own_vote(request: HttpRequest, vote_id: int) -> HttpResponse:
    vote = get_object_or_404(own_votes(user_id(request)), id=vote_id)
    findings = vote.findings.select_related("group", "category").prefetch_related("passages")
    marks = [Mark(*span, "passage") for finding in findings for span in as_value(finding).passages]
    context = {
        **reading(vote.article, marks),
        "vote": vote,
        "findings": findings,
        "undoable": undoable_votes(request.user).filter(id=vote.id).exists(),
    }
    return render(request, "annotation/own_vote.html", context)


@may_vote
def preferences(request: HttpRequest) -> HttpResponse:
    coder = user_id(request)
    form = PreferencesForm(request.POST or None, instance=preferences_of(coder))
    if not form.is_valid():
        return render(request, "annotation/preferences.html", {"form": form})
    form.save()
    release(coder, names_avoided_group(coder))
    messages.success(request, _("Your limits are saved."))
    return redirect("desk")
