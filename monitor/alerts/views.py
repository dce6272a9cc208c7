"""An analyst's list of alerts, and their choice about mail."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotation.views.requests import posted_number, user_id
from crawler.models import Article
from monitor.alerts.checking import last_check, raise_alerts
from monitor.alerts.inbox import alerts_of, mark
from monitor.alerts.models import Subscription
from monitor.dashboards.overview import may_read


class SubscriptionForm(forms.ModelForm[Subscription]):
    class Meta:
        model = Subscription
        fields = ["active", "address"]

    def clean(self) -> None:
        if self.cleaned_data["active"] and self.cleaned_data.get("address") == "":
            self.add_error("address", _("Give the address that the mail should go to."))


@may_read
def alerts(request: HttpRequest) -> HttpResponse:
    reader, dismissed = user_id(request), "dismissed" in request.GET
    subscription = Subscription.objects.filter(reader=reader).first() or Subscription(
        reader_id=reader, address=getattr(request.user, "email", "")
    )
    form = SubscriptionForm(request.POST or None, instance=subscription)
    if form.is_valid():
        subscription.language = request.LANGUAGE_CODE
        subscription.site = request.build_absolute_uri("/").rstrip("/")
        form.save()
        messages.success(request, _("Saved."))
        return redirect("alerts")
    context = {
        "page": Paginator(alerts_of(reader, dismissed=dismissed), 30).get_page(
            request.GET.get("page")
        ),
        "dismissed": dismissed,
        "form": form if settings.MERCEK_MAIL else None,
        "check": last_check(),
    }
    return render(request, "alerts/alerts.html", context)


@may_read
def alert(request: HttpRequest, alert_id: int) -> HttpResponse:
    """Leads to its articles."""
    alert = get_object_or_404(alerts_of(user_id(request)), id=alert_id)
    mark([alert], user_id(request), seen=True)
    if alert.group:
        return redirect(alert.selection.url)
    page = Paginator(alert.hits[::-1], 50).get_page(request.GET.get("page"))
    headlines = Article.objects.select_related("outlet").only("title", "date", "outlet")
    articles = headlines.filter(id__in=list(page)).order_by("-id")
    return render(request, "alerts/hits.html", {"alert": alert, "page": page, "articles": articles})


@may_read
@require_POST
def act(request: HttpRequest) -> HttpResponse:
    reader = user_id(request)
    for name, dismissed in (("dismiss", True), ("restore", False)):
        if chosen := posted_number(request, name):
            mark([get_object_or_404(alerts_of(reader), id=chosen)], reader, dismissed=dismissed)
    if "check" in request.POST:
        raise_alerts()
        messages.success(request, _("Checked just now."))
    return redirect("today" if "from_today" in request.POST else "alerts")
