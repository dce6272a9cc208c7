"""Where analysts look at what the OCR filter could not read, and correct or release it."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from annotation.marks import Mark, reading
from annotation.queue import enqueue
from crawler.ingest import replace_text
from crawler.models import Article
from crawler.quality import current_filter
from ml.records import MAX_TEXT_LENGTH
from ml.text import normalize
from monitor.detection.prelabelling import prelabel_arrivals

may_release = permission_required("crawler.change_article", raise_exception=True)


class CorrectionForm(forms.Form):
    text = forms.CharField(
        label=_("Text"),
        max_length=MAX_TEXT_LENGTH,
        widget=forms.Textarea({"rows": 16, "lang": "tr"}),
        help_text=_("Correct what you can. The original is kept."),
    )


@transaction.atomic
def release(article_id: int, text: str) -> None:
    """Lift the quarantine, once: from then on the article may have votes, and its text stays."""
    article = Article.objects.select_for_update().filter(id=article_id, quarantined=True).first()
    if article is None:
        return
    article.quarantined = False
    article.save(update_fields=["quarantined"])
    if normalize(text) != article.text.strip():
        replace_text(article, text)
    enqueue([article])
    prelabel_arrivals([article])


@may_release
def quarantine(request: HttpRequest) -> HttpResponse:
    articles = Article.objects.filter(quarantined=True).select_related("outlet").order_by("-id")
    page = Paginator(articles, 50).get_page(request.GET.get("page"))
    return render(request, "intake/quarantine.html", {"page": page})


@may_release
def quarantined(request: HttpRequest, article_id: int) -> HttpResponse:
    article = get_object_or_404(Article, id=article_id)
    if not article.quarantined:
        messages.error(request, gettext("This article was released already, so its text stays."))
        return redirect("article", article.id)
    form = CorrectionForm(request.POST or None, initial={"text": article.text})
    if form.is_valid():
        release(article.id, form.cleaned_data["text"])
        messages.success(request, gettext("The article is released."))
        return redirect("quarantine")
    damaged = [
        Mark(start, end, "damage") for start, end in current_filter().damaged_spans(article.text)
    ]
    return render(request, "intake/quarantined.html", {**reading(article, damaged), "form": form})
