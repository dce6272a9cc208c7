"""Where volunteers practise, and read why each article was decided as it was."""

from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from annotation import practice
from annotation.findings import as_value
from annotation.forms import VerdictForm
from annotation.marks import Mark, reading
from annotation.models import Attempt, Category, PracticeAnswer, PracticeCase, PracticeSet
from annotation.views.requests import posted_number, user_id
from ml import records

may_practise = permission_required("annotation.add_vote", raise_exception=True)


@may_practise
def sets(request: HttpRequest) -> HttpResponse:
    learner = user_id(request)
    attempts = Attempt.objects.filter(learner=learner).select_related("practice_set")
    last = {attempt.practice_set_id: attempt for attempt in attempts}
    passed = {attempt.practice_set_id for attempt in attempts if attempt.passed}
    return render(
        request,
        "annotation/practice_sets.html",
        {
            "due": practice.practice_due(request.user),
            "rows": [
                (s, last.get(s.id), s.id in passed, practice.cases_for(s, learner).names_avoided)
                for s in _offered(request)
            ],
        },
    )


@may_practise
@require_POST
def begin(request: HttpRequest, set_id: int) -> HttpResponse:
    practice_set = get_object_or_404(_offered(request), id=set_id)
    return redirect("attempt", practice.begin(practice_set, user_id(request)).id)


@may_practise
@never_cache
def attempt_page(request: HttpRequest, attempt_id: int) -> HttpResponse:
    """The next article, or at the end the result."""
    attempt = get_object_or_404(Attempt, id=attempt_id, learner=user_id(request))
    if not _offered(request).filter(id=attempt.practice_set_id).exists():
        messages.info(request, _("That practice set is closed for now."))
        return redirect("practice")
    left = [] if attempt.finished_at else practice.cases_left(attempt)
    if request.method == "POST":
        return _answer(request, attempt, left)
    if not left:
        return _result(request, attempt)
    done = practice.counted_answers(attempt).count()
    return render(
        request,
        "annotation/practice_case.html",
        {
            **reading(left[0].decision.article),
            "attempt": attempt,
            "case": left[0],
            "number": done + 1,
            "total": done + len(left),
            "categories": Category.objects.all(),
        },
    )


@may_practise
def feedback(request: HttpRequest, answer_id: int) -> HttpResponse:
    given = get_object_or_404(PracticeAnswer, id=answer_id, attempt__learner=user_id(request))
    case = given.attempt.practice_set.cases.filter(decision=given.decision).first()
    if case is None:
        return redirect("attempt", given.attempt_id)
    findings = case.decision.findings.select_related("group", "category")
    marks = [Mark(*span, "passage") for f in findings for span in as_value(f).passages]
    return render(
        request,
        "annotation/practice_feedback.html",
        {
            **reading(case.decision.article, marks),
            "answer": given,
            "case": case,
            "findings": findings,
            "own_findings": [records.Finding.model_validate(f) for f in given.findings],
            "categories": Category.objects.all(),
        },
    )


def _offered(request: HttpRequest) -> QuerySet[PracticeSet]:
    if request.user.has_perm("annotation.change_practiceset"):
        return practice.ready_sets()
    return practice.ready_sets().exclude(state=PracticeSet.State.DRAFT)


def _answer(request: HttpRequest, attempt: Attempt, left: list[PracticeCase]) -> HttpResponse:
    case_id = posted_number(request, "case")
    if case := next((case for case in left if case.id == case_id), None):
        form = VerdictForm(request.POST, case.decision.article)
        if form.is_valid():
            practice.answer(
                attempt, case, form.cleaned_data["verdict"], form.cleaned_data["findings"]
            )
        else:
            messages.error(request, form.problem)
    given = attempt.answers.filter(decision__practice_cases=case_id or 0).first()
    return redirect("practice_answer", given.id) if given else redirect("attempt", attempt.id)


def _result(request: HttpRequest, attempt: Attempt) -> HttpResponse:
    practice.finish_if_done(attempt)
    return render(
        request,
        "annotation/practice_result.html",
        {
            "attempt": attempt,
            "tallies": practice.tallies(attempt),
            "answers": practice.counted_answers(attempt).select_related("decision__article"),
            "due": practice.practice_due(request.user),
        },
    )
