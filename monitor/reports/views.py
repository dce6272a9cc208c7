"""Drafting, reading, publishing and downloading reports."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotation.views.requests import posted_number, telling, user_id
from crawler.models import Article
from monitor.dashboards.forms import FiltersForm
from monitor.dashboards.periods import usual_periods
from monitor.dashboards.sieve import Sieve
from monitor.exports.streams import attachment
from monitor.reports import publishing
from monitor.reports.changes import changes_since
from monitor.reports.composing import confirmed_in
from monitor.reports.examples import examples
from monitor.reports.files import WRITERS, file_stem
from monitor.reports.forms import ReportForm
from monitor.reports.models import FILTERS, Report

may_report = permission_required("reports.add_report", raise_exception=True)
ARTICLES_LISTED = 100


@may_report
def reports(request: HttpRequest) -> HttpResponse:
    listed = Report.objects.defer("confirmed", "editions").select_related("published_by")
    page = Paginator(listed, 50).get_page(request.GET.get("page"))
    return render(request, "reports/reports.html", {"page": page})


@may_report
def new_report(request: HttpRequest) -> HttpResponse:
    """The address may carry a dashboard's period and filters, of which a report takes some."""
    given: dict[str, object] = {name: value for name, value in request.GET.items() if value}
    taken = {name: given.pop(name) for name in ("since", "until", *FILTERS) if name in given}
    has_days = "since" in taken or "until" in taken
    days = {"until": timezone.localdate()} if has_days else publishing.usual_period()._asdict()
    left_out = [field.label for name, field in FiltersForm.base_fields.items() if name in given]
    return _edit(request, ReportForm(request.POST or None, initial=days | taken), left_out)


@may_report
def edit_report(request: HttpRequest, report_id: int) -> HttpResponse:
    with telling(request):
        if request.method == "POST":
            with _draft(report_id) as report:
                return _edit(request, ReportForm(request.POST, instance=report))
        report = get_object_or_404(Report, id=report_id)
        publishing.check_draft(report)
        return _edit(request, ReportForm(instance=report))
    return redirect("report", report_id)


def _edit(request: HttpRequest, form: ReportForm, left_out: Sequence[object] = ()) -> HttpResponse:
    if form.is_valid():
        return redirect(form.save())
    context = {"form": form, "periods": usual_periods(), "left_out": left_out}
    return render(request, "reports/edit.html", context)


@may_report
def report(request: HttpRequest, report_id: int) -> HttpResponse:
    report, language = get_object_or_404(Report, id=report_id), _language(request)
    context: dict[str, object] = {"report": report, "edition": language}
    with telling(request):
        context["document"] = document = publishing.edition(report, language)
        context["lapsed"] = len(report.examples) - sum(b.kind == "example" for b in document.blocks)
        if report.published_at:
            context["changes"] = changes_since(report, language)
    return render(request, "reports/report.html", context)


@may_report
def download(request: HttpRequest, report_id: int) -> HttpResponseBase:
    report, language = get_object_or_404(Report, id=report_id), _language(request)
    suffix = request.GET.get("format", "")
    suffix = suffix if suffix in WRITERS else "docx"
    with telling(request):
        content = WRITERS[suffix](publishing.edition(report, language))
        return attachment(file_stem(report, language), suffix, [content])
    return redirect(report)


@may_report
def changes(request: HttpRequest, report_id: int) -> HttpResponse:
    report = get_object_or_404(Report, id=report_id, published_at__isnull=False)
    with telling(request):
        found = changes_since(report, request.LANGUAGE_CODE)
        lists = {_("Confirmed since"): found.confirmed, _("No longer confirmed"): found.withdrawn}
        articles = Article.objects.select_related("outlet").only("title", "date", "outlet")
        listed = [
            (heading, len(ids), articles.filter(id__in=ids[:ARTICLES_LISTED]).order_by("-date"))
            for heading, ids in lists.items()
            if ids
        ]
        context = {"report": report, "changes": found, "listed": listed}
        return render(request, "reports/changes.html", context)
    return redirect("reports")


@may_report
def pick_examples(request: HttpRequest, report_id: int) -> HttpResponse:
    report = get_object_or_404(Report, id=report_id)
    with telling(request):
        publishing.check_draft(report)
        confirmed = confirmed_in(report, Sieve())
        if request.method == "POST":
            return _pick(request, report_id, set(confirmed))
        page = Paginator(confirmed, 20).get_page(request.GET.get("page"))
        standing, selection = set(confirmed), report.selection()
        context = {
            "report": report,
            "page": page,
            "chosen": examples([pk for pk in report.examples if pk in standing], selection),
            "offered": examples(list(page), selection),
        }
        return render(request, "reports/examples.html", context)
    return redirect(report)


def _pick(request: HttpRequest, report_id: int, confirmed: set[int]) -> HttpResponse:
    added, removed, raised = (posted_number(request, name) for name in ("add", "remove", "raise"))
    address = reverse("report_examples", args=[report_id], query=request.GET)
    with telling(request), _draft(report_id) as report:
        chosen = [pk for pk in report.examples if pk in confirmed and pk != removed]
        if added and added not in chosen:
            chosen.append(added)
        if raised in chosen[1:]:
            place = chosen.index(raised)
            chosen.insert(place - 1, chosen.pop(place))
        report.examples = chosen
        publishing.check_examples(report, confirmed)
        report.save()
        address += f"#article-{added}" if added else ""
    return redirect(address)


@may_report
@require_POST
def act(request: HttpRequest, report_id: int) -> HttpResponse:
    report = get_object_or_404(Report, id=report_id)
    with telling(request):
        match request.POST.get("action"):
            case "publish":
                publishing.publish(report, user_id(request))
                messages.success(request, _("Published. Later decisions will not change it."))
            case "copy":
                return redirect(publishing.new_draft(report))
            case "delete":
                with _draft(report_id) as draft:
                    draft.delete()
                messages.success(request, _("The draft is deleted."))
                return redirect("reports")
    return redirect(reverse("report", args=[report_id], query=request.GET))


@contextmanager
def _draft(report_id: int) -> Iterator[Report]:
    """Held against being published meanwhile."""
    with transaction.atomic():
        report = get_object_or_404(Report.objects.select_for_update(), id=report_id)
        publishing.check_draft(report)
        yield report


def _language(request: HttpRequest) -> str:
    asked = request.GET.get("edition", "")
    return asked if asked in publishing.LANGUAGES else request.LANGUAGE_CODE
