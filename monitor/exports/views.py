from django.contrib.auth.decorators import permission_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from monitor.dashboards.forms import ArticlesForm
from monitor.exports.formats import FORMATS, download


@permission_required("crawler.view_article", raise_exception=True)
@require_safe
def export(request: HttpRequest, format_name: str) -> HttpResponseBase:
    if format_name not in FORMATS:
        raise Http404
    if not request.user.has_perm(FORMATS[format_name].permission):
        raise PermissionDenied
    if selection := ArticlesForm(request.GET).selection():
        return download(format_name, selection.ids())
    return redirect(reverse("articles", query=request.GET))  # the list says which filter is wrong
