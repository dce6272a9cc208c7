"""Where analysts turn decided articles into practice sets, and see how people fare."""

from collections import Counter
from itertools import groupby

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.db.models import Count, F, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from annotation.labels import labels_of
from annotation.marks import Mark, reading
from annotation.models import HATEFUL_OR_NOT, Decision, PracticeAnswer, PracticeCase, PracticeSet
from annotation.practice import ready_sets
from annotation.views.requests import posted_number
from crawler.models import Article

may_teach = permission_required("annotation.change_practiceset", raise_exception=True)
CANDIDATES = 8


class SetForm(forms.ModelForm[PracticeSet]):
    class Meta:
        model = PracticeSet
        fields = ["name", "state", "pass_mark"]


class CaseForm(forms.ModelForm[PracticeCase]):
    class Meta:
        model = PracticeCase
        fields = ["explanation"]
        widgets = {"explanation": forms.Textarea({"rows": 8, "autofocus": True})}


@may_teach
def manage(request: HttpRequest) -> HttpResponse:
    form = SetForm(request.POST or None)
    if form.is_valid():
        return redirect("practice_set", form.save().id)
    sets = PracticeSet.objects.annotate(size=Count("cases")).order_by("id")
    context = {"form": form, "sets": sets, "ready": ready_sets()}
    return render(request, "annotation/practice_manage.html", context)


@may_teach
def practice_set(request: HttpRequest, set_id: int) -> HttpResponse:
    stored = get_object_or_404(PracticeSet, id=set_id)
    if "remove" in request.POST and not stored.attempts.exists():
        stored.delete()
        return redirect("manage_practice")
    form = SetForm(request.POST or None, instance=PracticeSet.objects.get(id=set_id))
    if form.is_valid():
        form.save()
        messages.success(request, _("Saved."))
        return redirect("practice_set", set_id)

    answers = PracticeAnswer.objects.filter(attempt__practice_set=stored)
    given = Counter(answers.values_list("decision", flat=True))
    right = Counter(
        answers.filter(verdict=F("decision__verdict")).values_list("decision", flat=True)
    )
    cases = stored.cases.select_related("decision__article__outlet")
    attempts = stored.attempts.select_related("learner").order_by("learner__username", "id")
    return render(
        request,
        "annotation/practice_set.html",
        {
            "set": stored,
            "form": form,
            "is_ready": stored in ready_sets(),
            "cases": [(case, right[case.decision_id], given[case.decision_id]) for case in cases],
            "learners": [(who, list(own)) for who, own in groupby(attempts, lambda a: a.learner)],
            "candidates": [_candidates(stored, verdict) for verdict in HATEFUL_OR_NOT],
        },
    )


@may_teach
def case(request: HttpRequest, article_id: int) -> HttpResponse:
    """Put an article in a set, change its explanation there, or take it out."""
    article = get_object_or_404(Article, id=article_id)
    sets = PracticeSet.objects.order_by("-id")
    chosen = next((s for s in sets if str(s.id) == request.GET.get("set")), sets.first())
    if chosen is None:
        messages.info(request, _("Make a practice set first."))
        return redirect("manage_practice")
    stored = chosen.cases.filter(decision__article=article).first()
    if stored and "remove" in request.POST:
        stored.delete()
        return redirect("practice_set", chosen.id)

    labels = labels_of([article])[article.id]
    decision = labels.decision if labels.hateful is not None else None
    form = CaseForm(request.POST or None, instance=stored or PracticeCase(practice_set=chosen))
    if decision and form.is_valid():
        if posted_number(request, "decision") == decision.id:
            form.instance.decision = decision
            form.save()
            messages.success(request, _("Saved."))
            return redirect("practice_set", chosen.id)
        messages.error(request, _("The decision has just changed. Check your explanation."))
    findings = labels.decided_findings if decision else []
    return render(
        request,
        "annotation/practice_explain.html",
        {
            **reading(article, [Mark(*span, "passage") for f in findings for span in f.passages]),
            "form": form,
            "sets": sets,
            "set": chosen,
            "case": stored,
            "decision": decision,
            "findings": labels.findings_of(decision) if decision else [],
        },
    )


def _candidates(practice_set: PracticeSet, verdict: str) -> QuerySet[Decision]:
    """Those that took a review come first, since they teach the most."""
    taken = practice_set.cases.values("decision__article")
    decisions = Decision.objects.filter(current=True, verdict=verdict).exclude(article__in=taken)
    best = decisions.alias(reviewed=Q(origin=Decision.Origin.REVIEW)).order_by("-reviewed", "-id")
    shown = best.filter(id__in=list(best.values_list("id", flat=True)[:CANDIDATES]))
    return shown.select_related("article__outlet")
