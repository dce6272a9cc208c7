"""Deciding a flagged article from the list, under the rules of the review page."""

import json

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotation.decisions import check_decidable, decide
from annotation.labels import labels_of
from annotation.models import Verdict
from annotation.review import is_repeat
from annotation.views.requests import telling, user_id
from annotation.views.review import may_decide
from annotation.views.review_form import ReviewForm
from crawler.models import Article


@may_decide
@require_POST
def decide_flagged(request: HttpRequest, article_id: int) -> HttpResponse:
    article = get_object_or_404(Article, id=article_id)
    with telling(request):
        check_decidable(article)
        form = ReviewForm(_as_in_review(request.POST), article, labels_of([article])[article.id])
        if form.is_valid():
            _decide(request, form)
        else:
            messages.error(request, form.problem)
    return redirect(reverse("today", query=request.GET))


def _decide(request: HttpRequest, form: ReviewForm) -> None:
    ruling, analyst = form.ruling(), user_id(request)
    with transaction.atomic():
        if not is_repeat(ruling, analyst, form.labels):
            # The list holds only undecided articles, so any decision is one the analyst missed.
            decide(form.article, analyst, ruling, replacing=None)
    message = format_html(
        '{} <a href="{}" lang="tr">{}</a>',
        _("Decided: %(verdict)s.") % {"verdict": Verdict(ruling.verdict).label},
        reverse("review", args=[form.article.id]),
        form.article,
    )
    messages.success(request, message)


def _as_in_review(sent: QueryDict) -> QueryDict:
    """The ticked passages as one finding, in the shape that the review page's editor sends."""
    spans = (passage.split("-") for passage in sent.getlist("passage"))
    finding = {
        "group": sent.get("group"),
        "category": sent.get("category"),
        "in_title": "in_title" in sent,
        "passages": [[int(at) for at in span if at.isdecimal() and len(at) < 10] for span in spans],
    }
    data = QueryDict(mutable=True)
    data.update({"verdict": sent.get("verdict", ""), "findings": json.dumps([finding])})
    return data
