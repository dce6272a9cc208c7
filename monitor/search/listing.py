"""The list of articles behind each number, and the results of a search."""

from django.contrib.auth.decorators import permission_required
from django.core.paginator import Paginator
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from annotation.decisions import sealed_among
from annotation.labels import labels_of
from crawler.models import Article
from monitor.dashboards.forms import ArticlesForm

may_read = permission_required("crawler.view_article", raise_exception=True)


@may_read
def articles(request: HttpRequest) -> HttpResponse:
    form = ArticlesForm(request.GET)
    selection = form.selection()
    chosen = selection.articles() if selection else Article.objects.none()
    # Only ids are sorted, so that a long list doesn't carry its texts along.
    ids = chosen.order_by(F("date").desc(nulls_last=True), "-id").values_list("id", flat=True)
    page = Paginator(ids, 50).get_page(request.GET.get("page"))
    shown = Article.objects.select_related("outlet", "prediction", "queue_item").in_bulk(list(page))
    labels = labels_of(list(shown.values()))
    sealed = sealed_among(shown.values())
    rows = [(shown[pk], labels[pk].decision, pk in sealed) for pk in page]
    return render(request, "search/articles.html", {"form": form, "page": page, "rows": rows})
