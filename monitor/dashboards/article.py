"""One article, with all that is known about it."""

import math
import statistics

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _

from annotation.decisions import sealed_among
from annotation.labels import Labels, labels_of
from annotation.marks import Mark, reading
from annotation.models import Decision
from crawler.lexicon import current_lexicon
from crawler.models import Article
from ml.discourse import KINDS, find_discourse
from ml.lexicon import FAMILIES
from ml.patterns import find_patterns
from monitor.dashboards.overview import may_read
from monitor.dashboards.selection import Selection
from monitor.detection.models import Prediction

COPIES = 10
FRAMES = 3
"""The thicknesses in which `static/detection/attention.css` frames a word."""


@may_read
def article(request: HttpRequest, article_id: int) -> HttpResponse:
    article = get_object_or_404(Article, id=article_id)
    sealed = bool(sealed_among([article]))
    labels = Labels() if sealed else labels_of([article])[article.id]
    prediction = None if sealed else Prediction.objects.filter(article=article).first()
    patterns = [] if sealed else _patterns(article)  # they are the pre-label, until a model is
    marks = [*patterns, *(Mark(start, end, "passage") for start, end in labels.spans)]
    if prediction and prediction.flagged:
        marks += [Mark(start, end, "evidence") for start, end in prediction.evidence]
    if prediction and prediction.attention:
        marks += _attention(prediction.attention)
    # Zemberek's morphology takes seconds to load, so this layer is found only when asked for.
    with_discourse = "discourse" in request.GET
    if with_discourse:
        marks += _discourse(article)
    return render(
        request,
        "dashboards/article.html",
        {
            **reading(article, marks),
            "sealed": sealed,
            "labels": labels,
            "prediction": prediction,
            "patterns": patterns,
            "with_discourse": with_discourse,
            "comments": [] if sealed else list(article.comments.select_related("author")),
            "by_author": Selection(author=article.author).url,
            **_copies(article),
        },
    )


def _copies(article: Article) -> dict[str, object]:
    if not article.text:
        return {}  # all empty texts are alike
    copies = Article.objects.filter(cluster=article.cluster).exclude(id=article.id)
    first = list(
        copies.select_related("outlet").only("date", "outlet").order_by("date", "id")[:COPIES]
    )
    decisions = {d.article_id: d for d in Decision.objects.filter(article__in=first, current=True)}
    return {
        "copies": [(copy, decisions.get(copy.id)) for copy in first],
        "printings": copies.count() + 1,
        "all_copies": Selection(story=article.id).url,
    }


def _patterns(article: Article) -> list[Mark]:
    return [
        Mark(hit.start, hit.end, "pattern", _(FAMILIES[hit.family]))
        for hit in find_patterns(article.text, article.mentions_in("text"), current_lexicon())
    ]


def _attention(words: list[tuple[int, int, float]]) -> list[Mark]:
    """Only words that weigh more than the average one. A frame on every word would tell nothing."""
    weights = [weight for _start, _end, weight in words]
    average, most = statistics.mean(weights), max(weights)
    return [
        Mark(
            start,
            end,
            f"attention-{math.ceil((weight - average) / (most - average) * FRAMES)}",
            _("Attention: %(weight)s") % {"weight": floatformat(weight, 2)},
        )
        for start, end, weight in words
        if weight > average
    ]


def _discourse(article: Article) -> list[Mark]:
    return [
        Mark(found.start, found.end, found.kind, _(KINDS[found.kind]))
        for found in find_discourse(article.text, article.mentions_in("text"))
    ]
