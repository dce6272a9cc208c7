from typing import Any

from django import forms
from django.utils.translation import gettext as _

from annotation.forms import NoteField
from monitor.dashboards.forms import FiltersForm
from monitor.reports.models import FILTERS, Report

LONGEST_PERIOD = 3660


class ReportForm(forms.ModelForm[Report]):
    """Its days and filters are the dashboards' own fields."""

    class Meta:
        model = Report
        fields = ["since", "until", "title_tr", "introduction_tr", "title_en", "introduction_en"]
        field_classes = dict.fromkeys(fields[2:], NoteField)
        widgets = {
            "title_tr": forms.TextInput({"lang": "tr"}),
            "title_en": forms.TextInput({"lang": "en"}),
            "introduction_tr": forms.Textarea({"rows": 7, "lang": "tr"}),
            "introduction_en": forms.Textarea({"rows": 7, "lang": "en"}),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        offered = FiltersForm().fields
        self.fields.update({name: offered[name] for name in ("since", "until", *FILTERS)})
        self.fields["since"].required = self.fields["until"].required = True
        self.initial = {**self.instance.filters, **self.initial}

    def clean(self) -> None:
        chosen = self.cleaned_data
        self.instance.filters = {name: chosen[name] for name in FILTERS if chosen.get(name)}
        if (since := chosen.get("since")) and (until := chosen.get("until")):
            if until < since:
                self.add_error("until", _("The period ends before it starts. Swap the two days."))
            elif (until - since).days > LONGEST_PERIOD:
                self.add_error("until", _("A report covers ten years at most. Shorten the period."))
