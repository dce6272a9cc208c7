"""The figures of agreement, and the articles behind each."""

from datetime import date

from django import forms
from django.contrib.auth.decorators import permission_required
from django.core.paginator import Paginator
from django.core.validators import MaxValueValidator, MinValueValidator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from annotation.agreement import JUDGED, Scope, agreement, left_out_for_practice
from annotation.breakdowns import BREAKDOWNS, Row
from annotation.coefficients import FEW
from annotation.headlines import with_labels
from annotation.models import SEALED, QueueItem, Verdict
from annotation.sway import sway

may_see_votes = permission_required("annotation.view_vote", raise_exception=True)


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"})
    default_validators = [MinValueValidator(date(1900, 1, 1)), MaxValueValidator(date(2999, 1, 1))]


class ScopeForm(forms.Form):
    source = forms.ChoiceField(
        label=_("Votes"),
        required=False,
        choices=[("", _("All")), ("blind", _("Cast blind here")), ("imported", _("Imported"))],
    )
    since = DayField(label=_("Cast from"), required=False)
    until = DayField(label=_("Cast until"), required=False)


@may_see_votes
def agreement_page(request: HttpRequest) -> HttpResponse:
    form = ScopeForm(request.GET)
    if not form.is_valid():
        return render(request, "annotation/agreement.html", {"form": form})
    scope = Scope(**form.cleaned_data)
    pairs = scope.pairs()
    overall = agreement(pairs)
    by = request.GET.get("by", "")
    context = {"form": form, "overall": overall, "breakdowns": BREAKDOWNS, "by": by, "few": FEW}
    if breakdown := BREAKDOWNS.get(by):
        page = Paginator(breakdown.rows(pairs), 30).get_page(request.GET.get("page"))
        rows = [(row, list(zip(JUDGED, row.agreement.table, strict=True))) for row in page]
        context |= {"breakdown": breakdown, "page": page, "rows": rows}
    else:
        context |= {
            "matrix": [(a, [(b, len(overall.articles((a, b)))) for b in Verdict]) for a in Verdict],
            "sealed": QueueItem.objects.filter(SEALED).count(),
            "taught": left_out_for_practice(),
            "sway": sway(scope.since, scope.until),
        }
    return render(request, "annotation/agreement.html", context)


@may_see_votes
def cell_page(request: HttpRequest) -> HttpResponse:
    form = ScopeForm(request.GET)
    first, second = (request.GET.get(side, "") for side in ("first", "second"))
    if not (form.is_valid() and {first, second} <= {*Verdict}):
        raise Http404
    pairs = Scope(**form.cleaned_data).pairs()
    breakdown = BREAKDOWNS.get(request.GET.get("by", ""))
    rows = breakdown.rows(pairs) if breakdown else [Row("", "", agreement(pairs))]
    row = next((row for row in rows if row.key == request.GET.get("row", "")), None)
    ids = sorted(row.agreement.articles((first, second)), reverse=True) if row else []
    page = Paginator(ids, 50).get_page(request.GET.get("page"))
    return render(
        request,
        "annotation/agreement_cell.html",
        {
            "breakdown": breakdown,
            "row": row,
            "first": Verdict(first),
            "second": Verdict(second),
            "onward": "",
            "said_yes": [verdict == Verdict.HATEFUL for verdict in (first, second)],
            "page": page,
            "rows": with_labels(page),
        },
    )
