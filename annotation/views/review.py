"""Where analysts decide what volunteers found hateful, doubtful or disputed."""

from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from annotation import review as meeting
from annotation.copies import offer_for
from annotation.decisions import check_decidable, decide, reopen
from annotation.findings import as_value
from annotation.headlines import with_labels
from annotation.labels import Labels, labels_of
from annotation.marks import Mark, reading
from annotation.models import Category, PracticeSet, Verdict
from annotation.views.requests import telling, user_id
from annotation.views.review_form import ReviewForm
from annotation.wording import explained
from crawler.models import Article
from ml.messages import UserError

may_decide = permission_required("annotation.add_decision", raise_exception=True)
ACCEPT_KEYS = "vbm"
"""For the first votes, in order. The desk uses none of them, so no habit decides an article."""


@may_decide
def review_list(request: HttpRequest) -> HttpResponse:
    only, decided = _only(request), "decided" in request.GET
    ids = (
        meeting.decided_lately().values_list("article", flat=True)
        if decided
        else meeting.awaiting_review(only).values_list("id", flat=True)
    )
    page = Paginator(ids, 50).get_page(request.GET.get("page"))
    tabs = [(k, f.label, meeting.awaiting_review(k).count()) for k, f in meeting.FILTERS.items()]
    return render(
        request,
        "annotation/review_list.html",
        {
            "tabs": tabs,
            "only": only,
            "decided": decided,
            "onward": _onward(request),
            "page": page,
            "rows": with_labels(page),
        },
    )


@may_decide
@never_cache
def review(request: HttpRequest, article_id: int) -> HttpResponse:
    article = get_object_or_404(Article, id=article_id)
    try:
        check_decidable(article)
    except UserError as error:
        messages.error(request, explained(error))
        return redirect("review_list")
    if request.method != "POST":
        return _page(request, article)
    form = ReviewForm(request.POST, article, _labels(article))
    if form.is_valid():
        with telling(request):
            return _act(request, form)
    else:
        messages.error(request, form.problem)
    return _page(request, article, form, note=request.POST.get("note", ""))


def _act(request: HttpRequest, form: ReviewForm) -> HttpResponse:
    """What is in the comment box goes with the decision or the reopening, as its reason."""
    article, analyst, action = form.article, user_id(request), request.POST.get("action")
    note, replacing = form.cleaned_data["note"], form.cleaned_data["replacing"]
    if action == "comment":
        meeting.add_comment(article, analyst, note)
        # No redirect, so that the findings in the editor come back with the page.
        return _page(request, article, form)
    with transaction.atomic():
        if action == "reopen":
            reopen(article, analyst, replacing=replacing)
        elif not meeting.is_repeat(ruling := form.ruling(), analyst, form.labels):
            decide(article, analyst, ruling, replacing=replacing)
        meeting.add_comment(article, analyst, note)
    if action == "reopen":
        messages.success(request, _("Reopened. It counts as undecided until it is decided again."))
        return redirect(request.get_full_path())
    messages.success(
        request, _("Decided: %(verdict)s.") % {"verdict": Verdict(ruling.verdict).label}
    )
    following = meeting.next_in_review(article.id, _only(request))
    address = reverse("review", args=[following]) if following else reverse("review_list")
    return redirect(address + _onward(request, after=article.id))


def _page(
    request: HttpRequest, article: Article, sent: ReviewForm | None = None, note: str = ""
) -> HttpResponse:
    labels = _labels(article)
    start = meeting.starting_findings(labels)
    proposed = sent.typed_findings if sent else dict.fromkeys(map(as_value, start))
    unplaced = [finding for finding in start if not meeting.is_placed(finding)]
    kept = sent.kept if sent else unplaced
    comments = list(article.comments.select_related("author"))
    own_comments = sum(comment.author_id == request.user.pk for comment in comments)
    marks = [Mark(*span, "passage") for span in labels.spans]
    return render(
        request,
        "annotation/review.html",
        {
            **reading(article, marks),
            "labels": labels,
            "accept_keys": dict(zip(labels.votes, ACCEPT_KEYS, strict=False)),
            "comments": comments,
            "offer": offer_for(article),
            "categories": Category.objects.all(),
            "proposed": [finding.model_dump() for finding in proposed],
            "unplaced": [(f, f in kept) for f in dict.fromkeys([*unplaced, *kept])],
            "note": note,
            "max_note": meeting.MAX_COMMENT,
            # A draft ends when its decision is made or its comment is sent.
            "stage": f"{len(labels.decisions)}:{labels.decision is None}:{own_comments}",
            "practised_in": PracticeSet.objects.filter(cases__decision__article=article),
            "waiting": meeting.awaiting_review(_only(request)).count(),
            "following": meeting.next_in_review(article.id, _only(request)),
            "onward": _onward(request),
        },
    )


def _labels(article: Article) -> Labels:
    return labels_of([article])[article.id]


def _only(request: HttpRequest) -> str:
    only = request.GET.get("only", "")
    return only if only in meeting.FILTERS else ""


def _onward(request: HttpRequest, after: int | None = None) -> str:
    """The query that keeps the filter from page to page, and leads back to the last decision."""
    query = {name: value for name, value in (("only", _only(request)), ("after", after)) if value}
    return f"?{urlencode(query)}" if query else ""
