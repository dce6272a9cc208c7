"""The filters, which live in the address."""

from dataclasses import fields
from datetime import date
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils.safestring import SafeString
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from monitor.dashboards.dimensions import DIMENSIONS
from monitor.dashboards.figures import UNITS
from monitor.dashboards.menus import LongSelect, current_menus
from monitor.dashboards.periods import Period, usual_periods
from monitor.dashboards.selection import MEASURES, Selection
from monitor.forms import DayInput

_DAYS = [MinValueValidator(date(1800, 1, 1)), MaxValueValidator(date(2199, 12, 31))]
_FILTERS = {field.name for field in fields(Selection)}


class _QueryField(forms.CharField):
    widget = forms.SearchInput

    def to_python(self, value: Any) -> str | None:
        """No query is an error, not even one that was pasted with a NUL in it."""
        return super().to_python(value and value.replace("\0", " "))


def _day(label: Any) -> forms.DateField:
    return forms.DateField(label=label, required=False, widget=DayInput, validators=_DAYS)


def _choice(label: Any, choices: Any = ()) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, required=False, choices=choices, widget=LongSelect)


def _text(label: Any, widget: Any = None) -> forms.CharField:
    return forms.CharField(label=label, required=False, widget=widget)


class Chip(NamedTuple):
    """A link that changes some filters and keeps the rest."""

    label: str
    query: str
    is_current: bool = False


class FiltersForm(forms.Form):
    """`dashboards/_filters.html` shows it. Fields that a subclass adds are in its first line."""

    since = _day(_("From"))
    until = _day(_("To"))
    group = _choice(DIMENSIONS["group"].label)
    outlet = _choice(DIMENSIONS["outlet"].label)
    category = _choice(DIMENSIONS["category"].label)
    scope = _choice(DIMENSIONS["scope"].label)
    city = _choice(DIMENSIONS["city"].label)
    type = _text(DIMENSIONS["type"].label)
    author = _text(DIMENSIONS["author"].label)
    q = _QueryField(label=_("Search words"), required=False)
    undated = forms.BooleanField(label=_("Undated"), required=False)
    sample = forms.BooleanField(label=_("Random share only"), required=False)
    pattern = _text(DIMENSIONS["pattern"].label, forms.HiddenInput)
    story = forms.IntegerField(
        label=_("The same story"), required=False, min_value=1, widget=forms.HiddenInput
    )

    folded: tuple[str, ...] = ("category", "scope", "city", "type", "author", "undated", "sample")
    """The fields behind "More filters"."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._menus = current_menus(self.data.get("city", ""))
        for name, options in self._menus.options.items():
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices = options

    def clean(self) -> None:
        self._check_order("since", "until")

    def _check_order(self, first: str, last: str) -> None:
        since, until = self.cleaned_data.get(first), self.cleaned_data.get(last)
        if since and until and until < since:
            self.add_error(last, gettext("The period ends before it starts. Swap the two days."))

    def selection(self) -> Selection | None:
        """None if a filter makes no sense. The form then has its errors."""
        if not self.is_valid():
            return None
        return Selection(**{k: v for k, v in self.cleaned_data.items() if v and k in _FILTERS})

    def query(self, **changes: object) -> str:
        """The address's parameters with these changes. None takes one out."""
        given = {name: self.data.get(name) for name in self.fields} | changes
        return urlencode({name: value for name, value in given.items() if value})

    def first_line(self) -> list[SafeString]:
        return [self._drawn(f) for f in self.visible_fields() if f.name not in self.folded]

    def more(self) -> list[SafeString]:
        return [self._drawn(f) for f in self.visible_fields() if f.name in self.folded]

    def is_unfolded(self) -> bool:
        return any(self[name].data or self[name].errors for name in self.folded)

    def _drawn(self, field: forms.BoundField) -> SafeString:
        if field.value() or field.errors:
            return field.as_field_group()
        untouched, key = self._menus.untouched, (type(self), field.name)
        if key not in untouched:
            untouched[key] = field.as_field_group()
        return untouched[key]

    def periods(self) -> list[Chip]:
        """They give days, so that an address means the same next month."""
        chosen = [self.data.get("since") or None, self.data.get("until") or None]
        spans = {gettext("All time"): [None, None]} | {
            label: [day.isoformat() for day in period] for label, period in usual_periods().items()
        }
        return [
            Chip(label, self.query(since=span[0], until=span[1], undated=None), span == chosen)
            for label, span in spans.items()
        ]

    def narrowings(self) -> list[Chip]:
        """The filters that only a link can set, each with the way to lift it."""
        chips = []
        if pattern := self.data.get("pattern"):
            chips.append(
                Chip(f"{self.fields['pattern'].label}: {pattern}", self.query(pattern=None))
            )
        if self.data.get("story"):
            chips.append(Chip(str(self.fields["story"].label), self.query(story=None)))
        return chips


class ArticlesForm(FiltersForm):
    """Every filter of a `Selection`: `ArticlesForm(selection.parameters()).selection()` is it."""

    measure = _choice(_("Show"), list(MEASURES.items()))

    field_order = ["q", "measure"]


class DashboardForm(FiltersForm):
    """The filters, and how to count."""

    compare = _choice(
        _("Compare with"),
        [
            ("", _("The period before")),
            ("year", _("A year before")),
            ("days", _("Other days")),
            ("none", _("No comparison")),
        ],
    )
    earlier_since = _day(_("Other days: from"))
    earlier_until = _day(_("Other days: to"))
    unit = _choice(_("Count as"), [("", UNITS["articles"]), *list(UNITS.items())[1:]])
    measure = _choice(_("Rank by"), [("", MEASURES["confirmed"]), ("flagged", MEASURES["flagged"])])
    step = _choice(
        _("Step"),
        [("", _("Automatic")), ("day", _("Day")), ("week", _("Week")), ("month", _("Month"))],
    )

    folded = (*FiltersForm.folded, "q", "earlier_since", "earlier_until", "measure", "step")

    def clean(self) -> None:
        super().clean()
        self._check_order("earlier_since", "earlier_until")
        if self.cleaned_data.get("compare") == "days":
            for name in ("since", "until", "earlier_since", "earlier_until"):
                if name not in self.errors and not self.cleaned_data[name]:
                    self.add_error(name, gettext("A comparison needs this day."))

    def earlier(self, period: Period | None) -> Period | None:
        chosen = self.cleaned_data
        if period is None or chosen["compare"] == "none":
            return None
        if chosen["compare"] == "days":
            return Period(chosen["earlier_since"], chosen["earlier_until"])
        return period.a_year_before() if chosen["compare"] == "year" else period.previous()
