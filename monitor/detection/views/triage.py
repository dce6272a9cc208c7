"""Where admins choose a recall, and look over what is set aside."""

from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotation.triage import set_aside_items
from crawler.models import Article
from monitor.detection.forms import TriageForm
from monitor.detection.triage import RECALLS, Evidence, choose_recall, chosen_recall, recall_article
from monitor.detection.versions import active_version
from monitor.detection.views.runs import may_train
from monitor.jobs.models import Job


@may_train
def triage(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        form = TriageForm(request.POST)
        if form.is_valid():
            choose_recall(form.cleaned_data["recall"], by=request.user.pk)
            messages.success(request, _("Saved."))
        else:
            messages.error(request, _("Choose one of the recalls in the table."))
        return redirect("triage")

    active, recall = active_version(), chosen_recall()
    likeliest = set_aside_items().order_by("-article__prediction__score", "pk")
    page = Paginator(likeliest.values_list("pk", flat=True), 20).get_page(request.GET.get("page"))
    shown = Article.objects.select_related("outlet", "prediction").in_bulk(list(page))
    context: dict[str, object] = {
        "active": active,
        "recall": recall,
        "sorting": Job.objects.filter(kind="prelabel", state__in=Job.UNFINISHED).first(),
        "page": page,
        "articles": [shown[pk] for pk in page],
    }
    if active:
        evidence = Evidence(active)
        context |= {
            "evidence": evidence,
            "offers": [evidence.offer(option) for option in RECALLS],
            "chosen": recall and evidence.offer(recall),
            "missed": recall and evidence.missed(recall),
        }
    return render(request, "detection/triage.html", context)


@permission_required("annotation.add_decision", raise_exception=True)
@require_POST
def bring_back(request: HttpRequest, article_id: int) -> HttpResponse:
    article = get_object_or_404(Article.objects.only("id"), id=article_id)
    if recall_article(article.id, request.user.pk):
        messages.success(request, _("The article is back in the queue, and stays there."))
    else:
        messages.error(request, _("This article is no longer set aside."))
    return redirect("triage") if "listed" in request.POST else redirect("article", article.id)
