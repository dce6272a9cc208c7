"""What an analyst can do with a search: keep it, and have its results read."""

from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.core.exceptions import BadRequest
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext, ngettext
from django.views.decorators.http import require_POST

from annotation import queue
from annotation.views.requests import telling, user_id
from crawler.alphabet import alphabetical
from ml.messages import UserError
from ml.text import normalize
from monitor.dashboards.forms import ArticlesForm
from monitor.dashboards.selection import Selection
from monitor.dashboards.sieve import Sieve
from monitor.detection.models import Recalled
from monitor.search.listing import may_read
from monitor.search.models import LONGEST_NAME, SavedSearch


@may_read
def saved_searches(request: HttpRequest) -> HttpResponse:
    sieve = Sieve()
    rows = []
    for search in sorted(SavedSearch.objects.filter(owner=user_id(request)), key=alphabetical):
        selection = search.selection()
        rows.append((search, selection, len(sieve.ids(selection)) if selection else None))
    return render(request, "search/saved.html", {"rows": rows})


@may_read
@require_POST
def save_search(request: HttpRequest) -> HttpResponse:
    selection = _selection(request)
    name = " ".join(normalize(request.POST.get("name", "")).split())
    with telling(request):
        if not 0 < len(name) <= LONGEST_NAME:
            raise UserError("Give the search a name of up to %(most)s letters.", most=LONGEST_NAME)
        _, is_new = SavedSearch.objects.update_or_create(
            owner_id=user_id(request), name=name, defaults={"parameters": selection.query}
        )
        said = (
            gettext("Saved as “%(name)s”.") if is_new else gettext("“%(name)s” is now this search.")
        )
        messages.success(request, said % {"name": name})
    return redirect(selection.url)


@may_read
@require_POST
def forget_search(request: HttpRequest, search_id: int) -> HttpResponse:
    search = get_object_or_404(SavedSearch, id=search_id, owner=user_id(request))
    search.delete()
    messages.success(request, gettext("“%(name)s” is deleted.") % {"name": search.name})
    return redirect("saved_searches")


@permission_required("crawler.change_article", raise_exception=True)
@require_POST
def send_to_queue(request: HttpRequest) -> HttpResponse:
    selection = _selection(request)
    with telling(request):
        ids = selection.ids()
        waiting = _send(ids, user_id(request))
        said = ngettext(
            "%(count)s article now awaits a vote.", "%(count)s articles now await a vote.", waiting
        )
        messages.success(request, said % {"count": waiting})
        if passed := len(ids) - waiting:
            said = gettext("Passed over as decided, in review or in quarantine: %(count)s.")
            messages.info(request, said % {"count": passed})
    return redirect(selection.url)


@transaction.atomic
def _send(ids: list[int], by: int) -> int:
    """They count as recalled, or triage would set those with a low score aside again."""
    waiting = queue.send(ids)
    recalled = [Recalled(article_id=article, by_id=by) for article in waiting]
    Recalled.objects.bulk_create(recalled, ignore_conflicts=True)
    return len(waiting)


def _selection(request: HttpRequest) -> Selection:
    """The list's own page put it in the form's address."""
    if selection := ArticlesForm(request.GET).selection():
        return selection
    raise BadRequest
