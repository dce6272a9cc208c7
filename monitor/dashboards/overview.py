"""The dashboards: four for the whole press, one for each group and one for each outlet."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.contrib.auth.decorators import permission_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrPromise

from crawler.models import Article, Outlet, TargetGroup
from monitor.dashboards import patterns, wording
from monitor.dashboards.caveats import caveats
from monitor.dashboards.counts import Counts
from monitor.dashboards.dimensions import DIMENSIONS
from monitor.dashboards.figures import Grid, Table, Unit
from monitor.dashboards.forms import DashboardForm
from monitor.dashboards.panels import LEADING, PANELS, Figures, figures_of
from monitor.dashboards.plain import plain
from monitor.exports.tables import download

may_read = permission_required("crawler.view_article", raise_exception=True)

PAGE_SIZE = 100


class Tab(NamedTuple):
    label: StrPromise
    panels: tuple[str, ...]


TABS = {
    "dashboard": Tab(_("Overview"), ("time", "group", "category", "outlet")),
    "groups_dashboard": Tab(_("Target groups"), ("group", "group-category", "outlet-group")),
    "press_dashboard": Tab(_("Outlets and authors"), ("outlet", "scope", "city", "type", "author")),
    "stories_dashboard": Tab(_("Patterns and stories"), ("pattern", "stories")),
}
_OF_A_GROUP = ("time", "outlet", "category", "outlet-category", "author", "pattern", "stories")
_OF_AN_OUTLET = ("time", "group", "group-category", "type", "author", "pattern", "stories")


@may_read
def dashboard(request: HttpRequest, tab: str) -> HttpResponse:
    return _page(request, TABS[tab].panels, {}, {"tabs": TABS, "tab": tab})


@may_read
def group(request: HttpRequest, slug: str) -> HttpResponse:
    subject = get_object_or_404(TargetGroup, slug=slug)
    return _page(request, _OF_A_GROUP, {"group": slug}, {"subject": subject})


@may_read
def outlet(request: HttpRequest, outlet_id: int) -> HttpResponse:
    subject = get_object_or_404(Outlet, id=outlet_id)
    about = filter(None, [subject.get_scope_display(), subject.city])
    context = {"subject": subject, "about": " · ".join(about)}
    return _page(request, _OF_AN_OUTLET, {"outlet": str(outlet_id)}, context)


@may_read
def panel(request: HttpRequest, name: str) -> HttpResponseBase:
    """One figure at full length, as a page or as CSV."""
    if name not in PANELS:
        raise Http404
    form = DashboardForm(request.GET)
    context: dict[str, object] = {"form": form, "subject": PANELS[name].title, "has_articles": True}
    if name == "pattern":
        context["unsearched"] = patterns.catch_up()
    if counts := _counts(form, {}):
        if "csv" in request.GET:
            title = f"{PANELS[name].title}, {wording.days(counts.selection)}"
            return download(
                title, *plain(figures_of(name, counts, form.cleaned_data["step"], None))
            )
        size = counts.by(name, 1).size if name in DIMENSIONS else 1
        page = Paginator(range(size), PAGE_SIZE).get_page(request.GET.get("page"))
        offset = (page.number - 1) * PAGE_SIZE
        figures = figures_of(name, counts, form.cleaned_data["step"], PAGE_SIZE, offset)
        shown = _shown(name, figures, form.query()) | {"more": ""}
        context |= _about(counts) | {"panels": [shown], "page": page}
    return render(request, "dashboards/dashboard.html", context)


def _page(
    request: HttpRequest, names: Sequence[str], fixed: dict[str, str], extra: Mapping[str, object]
) -> HttpResponse:
    form = DashboardForm(request.GET)
    for name in fixed:
        del form.fields[name]
    context = {**extra, "form": form, "has_articles": Article.objects.exists()}
    if "pattern" in names:
        context["unsearched"] = patterns.catch_up()
    if context["has_articles"] and (counts := _counts(form, fixed)):
        step, query = form.cleaned_data["step"], form.query(**fixed)
        panels = [_shown(name, figures_of(name, counts, step, LEADING), query) for name in names]
        context |= _about(counts) | {"totals": counts.totals(), "panels": panels}
    return render(request, "dashboards/dashboard.html", context)


def _counts(form: DashboardForm, fixed: dict[str, str]) -> Counts | None:
    if (selection := form.selection()) is None:
        return None
    unit: Unit = form.cleaned_data["unit"] or "articles"
    counts = Counts(selection.but(**fixed), unit, form.earlier(selection.period))
    nothing_read_yet = counts.total.flagged and not counts.total.read
    return counts.narrowed(measure="flagged") if nothing_read_yet else counts


def _about(counts: Counts) -> dict[str, object]:
    """The caption goes with each image, which must say what it counts wherever it ends up."""
    selection, names = counts.selection, counts.sieve.names
    filters = []
    for name, dimension in DIMENSIONS.items():
        if key := getattr(selection, name):
            code = names.code(name, key)
            filters.append(
                f"{dimension.label}: {names.value(name, code).label if code >= 0 else key}"
            )
    if selection.q:
        filters.append(f"{_('Search words')}: {selection.q}")
    filters += [str(_("Random share only"))] * selection.sample
    filters += [str(_("The same story"))] * bool(selection.story)
    filters += [f"{_('Earlier period')}: {counts.earlier}"] * bool(counts.earlier)
    scope = " · ".join([wording.days(selection), *filters])
    total = counts.total
    return {
        "caption": f"{scope}. {wording.base(total)}",
        "measure": counts.measure,
        "caveats": list(caveats(counts)),
        "selection": selection,
        "is_empty": not total.collected and not (total.earlier and total.earlier.collected),
    }


def _shown(name: str, figures: Figures, query: str) -> dict[str, object]:
    address = f"{reverse('dashboard_panel', args=[name])}?{query}"
    if isinstance(figures, Table):
        is_cut = figures.size > len(figures.rows) or "earlier" in (row.key for row in figures.rest)
    elif isinstance(figures, Grid):
        is_cut = max(len(figures.rows), len(figures.columns)) >= LEADING
    else:
        is_cut = len(figures) >= LEADING
    links = {"csv": f"{address}&csv", "more": address if is_cut else ""}
    return {"name": name, "figures": figures, **PANELS[name]._asdict(), **links}
