"""Where admins invite a term's volunteers, and fetch their links."""

import csv
from collections.abc import Sequence
from datetime import timedelta

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from annotation.views.requests import telling
from monitor.accounts.forms import RosterForm
from monitor.accounts.invitations import invite, not_joined, plan
from monitor.accounts.links import password_link
from monitor.accounts.people import may_manage
from monitor.accounts.roster import read_roster


@may_manage
def invite_list(request: HttpRequest) -> HttpResponse:
    """Accounts are made only for the very list whose preview the admin has seen."""
    form = RosterForm(request.POST or None)
    context: dict[str, object] = {"form": form}
    if form.is_valid():
        roster, role, term = (form.cleaned_data[name] for name in ("roster", "role", "term"))
        entries = read_roster(roster)
        with telling(request):
            if request.POST.get("previewed") == form.digest:
                made = invite(entries, role, term)
                messages.success(request, _("New accounts: %(n)s.") % {"n": len(made)})
                return redirect(reverse("invitation_links", query={"term": term} if term else {}))
            planned = plan(entries)
            context |= {"planned": planned, "new": sum(each.is_new for each in planned)}
    return render(request, "accounts/invite.html", context)


@may_manage
@never_cache
def links(request: HttpRequest) -> HttpResponse:
    term = request.GET.get("term", "")
    people = not_joined().filter(term=term) if term else not_joined()
    rows = [(p.name, p.email, p.username, password_link(request, p)) for p in people.order_by("id")]
    expiry = timezone.localtime() + timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT)
    if "download" in request.GET:
        return _spreadsheet([(*row, f"{expiry:%Y-%m-%d %H:%M}") for row in rows])
    lines = "\n".join("\t".join(map(_inert, row)) for row in rows)
    context = {"term": term, "rows": rows, "lines": lines, "expiry": expiry}
    return render(request, "accounts/links.html", context)


def _spreadsheet(rows: Sequence[Sequence[str]]) -> HttpResponse:
    """Excel needs the byte-order mark for UTF-8, and in Turkish it splits at semicolons."""
    response = HttpResponse("\ufeff", content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = 'attachment; filename="invitations.csv"'
    writer = csv.writer(
        response, delimiter=";" if get_language() == "tr" else ",", quoting=csv.QUOTE_ALL
    )
    writer.writerow(
        [_("Full name"), _("Email address"), _("Username"), _("Link"), _("Works until")]
    )
    writer.writerows(map(_inert, row) for row in rows)
    return response


def _inert(cell: str) -> str:
    """No cell may become a formula, or two cells, when a spreadsheet opens it."""
    cell = " ".join(cell.split())
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@", '"')) else cell
