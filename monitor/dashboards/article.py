"""One article, with all that is known about it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _

from annotation.decisions import sealed_among
from annotation.labels import Labels, labels_of
from annotation.marks import Mark, reading
from crawler.lexicon import current_lexicon
from crawler.models import Article
from ml.discourse import KINDS, find_discourse
from ml.lexicon import FAMILIES
from ml.patterns import find_patterns
from monitor.dashboards.overview import may_read
from monitor.detection.models import Prediction


@may_read
def article(request: HttpRequest, article_id: int) -> HttpResponse:
    article = get_object_or_404(Article, id=article_id)
    sealed = bool(sealed_among([article]))
    labels = Labels() if sealed else labels_of([article])[article.id]
    prediction = None if sealed else Prediction.objects.filter(article=article).first()
    mentions = article.mentions_in("text")
    patterns = [
        Mark(hit.start, hit.end, "pattern", _(FAMILIES[hit.family]))
        for hit in find_patterns(article.text, mentions, current_lexicon())
    ]
    marks = [*patterns, *(Mark(start, end, "passage") for start, end in labels.spans)]
    if prediction and prediction.flagged:
        marks += [Mark(start, end, "evidence") for start, end in prediction.evidence]
    # Zemberek's morphology takes seconds to load, so this layer is found only when asked for.
    with_discourse = "discourse" in request.GET
    if with_discourse:
        marks += _discourse(article)
    copies = Article.objects.filter(cluster=article.cluster).exclude(id=article.id)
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
            "copies": copies.select_related("outlet")[:20] if article.text else [],
        },
    )


def _discourse(article: Article) -> list[Mark]:
    return [
        Mark(found.start, found.end, found.kind, _(KINDS[found.kind]))
        for found in find_discourse(article.text, article.mentions_in("text"))
    ]
