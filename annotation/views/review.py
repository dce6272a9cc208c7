"""Where analysts decide what volunteers found hateful, doubtful or disputed."""

from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from annotation.decisions import check_decidable, decide
from annotation.findings import as_value
from annotation.forms import DecisionForm
from annotation.labels import Labels, labels_of
from annotation.marks import Mark, reading
from annotation.models import Category, Decision, QueueItem
from annotation.wording import explained
from crawler.models import Article
from ml.messages import UserError

may_decide = permission_required("annotation.add_decision", raise_exception=True)


def _in_review() -> QuerySet[Article]:
    return Article.objects.filter(queue_item__state=QueueItem.State.REVIEW).order_by("id")


@may_decide
def review_list(request: HttpRequest) -> HttpResponse:
    page = Paginator(_in_review().select_related("outlet"), 50).get_page(request.GET.get("page"))
    labels = labels_of(page)
    rows = [(article, labels[article.id]) for article in page]
    return render(request, "annotation/review_list.html", {"page": page, "rows": rows})


@may_decide
@never_cache
def review(request: HttpRequest, article_id: int) -> HttpResponse:
    article = get_object_or_404(Article, id=article_id)
    try:
        check_decidable(article)
    except UserError as error:
        messages.error(request, explained(error))
        return redirect("review_list")
    form = DecisionForm(request.POST, article) if request.method == "POST" else None
    if form and _decide(request, form):
        following = _in_review().filter(id__gt=article.id).first() or _in_review().first()
        return redirect("review", following.id) if following else redirect("review_list")

    labels = labels_of([article])[article.id]
    return render(
        request,
        "annotation/review.html",
        {
            **reading(article, [Mark(start, end, "passage") for start, end in labels.spans]),
            "labels": labels,
            "categories": Category.objects.all(),
            "proposed": [f.model_dump() for f in form.cleaned_data.get("findings", [])]
            if form
            else _proposed(labels),
            "waiting": _in_review().count(),
        },
    )


def _decide(request: HttpRequest, form: DecisionForm) -> Decision | None:
    if not form.is_valid():
        messages.error(request, form.problem)
        return None
    assert request.user.pk
    try:
        decision = decide(form.article, request.user.pk, **form.cleaned_data)
    except UserError as error:
        messages.error(request, explained(error))
        return None
    messages.success(request, _("Decided: %(verdict)s.") % {"verdict": decision})
    return decision


def _proposed(labels: Labels) -> list[dict[str, object]]:
    """The findings that the analyst starts from: those decided before, or else the coders'."""
    findings = labels.decided_findings if labels.decision else map(as_value, labels.findings)
    return [finding.model_dump() for finding in dict.fromkeys(findings)]
