from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from crawler.alphabet import alphabetical
from crawler.models import Outlet, TargetGroup
from monitor.dashboards.selection import MEASURES, UNKNOWN, Selection
from monitor.forms import DayInput


def _groups() -> list[tuple[str, str]]:
    groups = sorted(TargetGroup.objects.all(), key=alphabetical)
    return [
        ("", gettext("All")),
        *((g.slug, str(g)) for g in groups),
        (UNKNOWN, gettext("No group")),
    ]


def _outlets() -> list[tuple[str, str]]:
    known = ((str(o.id), o.name) for o in sorted(Outlet.objects.all(), key=alphabetical))
    return [("", gettext("All")), *known, (UNKNOWN, gettext("Unknown outlet"))]


class DashboardForm(forms.Form):
    """The filters, which live in the address."""

    since = forms.DateField(label=_("From"), required=False, widget=DayInput)
    until = forms.DateField(label=_("To"), required=False, widget=DayInput)
    group = forms.ChoiceField(label=_("Target group"), required=False, choices=_groups)
    outlet = forms.ChoiceField(label=_("Outlet"), required=False, choices=_outlets)

    def selection(self) -> Selection | None:
        if not self.is_valid():
            return None
        chosen: dict[str, Any] = {key: value for key, value in self.cleaned_data.items() if value}
        return Selection(**chosen)


class ArticlesForm(DashboardForm):
    measure = forms.ChoiceField(
        label=_("Show"), required=False, choices=[(name, m.label) for name, m in MEASURES.items()]
    )
    undated = forms.BooleanField(label=_("Undated"), required=False)

    field_order = ["measure"]
