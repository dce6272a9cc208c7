"""The options of the filters. Sorting and writing out 500 outlets takes longer than a search.

The names are read for every form, and only the work on them is kept. So no menu is ever stale.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from django import forms
from django.forms.utils import flatatt
from django.utils.choices import BaseChoiceIterator
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, gettext

from annotation.models import Category
from annotation.prepared import Prepared
from crawler.alphabet import alphabetical
from crawler.models import Outlet, Scope, TargetGroup
from monitor.dashboards.dimensions import DIMENSIONS, UNKNOWN

Choice = tuple[str, object]
Rows = tuple[tuple[Any, ...], ...]

_OUTLETS = Prepared(Outlet.objects.order_by("id").values_list("id", "name", "city"))
_GROUPS = Prepared(TargetGroup.objects.values_list("slug", "name_tr", "name_en"))
_CATEGORIES = Prepared(Category.objects.values_list("slug", "name_tr", "name_en"))


class Options(BaseChoiceIterator):
    """Choices with their markup. Django takes them as they are, and does not check each again."""

    def __init__(self, choices: Iterable[Choice]) -> None:
        self._choices = list(choices)
        self._markup = "".join(
            f"{_opening(key)}>{escape(label)}</option>" for key, label in self._choices
        )

    def __iter__(self) -> Iterator[Choice]:
        return iter(self._choices)

    def markup(self, chosen: object) -> SafeString:
        opening = _opening(chosen or "")
        return mark_safe(self._markup.replace(opening, f"{opening} selected", 1))  # noqa: S308


class LongSelect(forms.Select):
    """Django renders a template for each option."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        options = self.choices if isinstance(self.choices, Options) else Options(self.choices)
        attributes = flatatt(self.build_attrs(self.attrs, attrs))
        return format_html(
            '<select name="{}"{}>{}</select>', name, attributes, options.markup(value)
        )


class Menus(NamedTuple):
    """For one language, and the names as they are now."""

    options: dict[str, Options]
    untouched: dict[tuple[type, str], SafeString]
    """Forms keep here the markup of fields that have no value."""


def current_menus(city: str) -> Menus:
    """An address may name a city that no outlet has any more, and it stays chosen."""
    names = (tuple(query.rows()) for query in (_OUTLETS, _GROUPS, _CATEGORIES))
    return _menus(get_language(), city, *names)


@lru_cache(maxsize=16)
def _menus(_language: str, city: str, outlets: Rows, groups: Rows, categories: Rows) -> Menus:
    cities = {city, *(own for _id, _name, own in outlets)} - {"", UNKNOWN}
    known: dict[str, Iterable[Choice]] = {
        "group": _by_name(_terms(TargetGroup, groups)),
        "outlet": _by_name((str(pk), name) for pk, name, _city in outlets),
        "category": _terms(Category, categories),
        "scope": Scope.choices,
        "city": _by_name((name, name) for name in cities),
    }
    options = {
        name: Options([("", gettext("All")), *choices, (UNKNOWN, DIMENSIONS[name].unknown)])
        for name, choices in known.items()
    }
    return Menus(options, {})


def _terms(kind: type[TargetGroup] | type[Category], rows: Rows) -> list[Choice]:
    return [(slug, str(kind(name_tr=turkish, name_en=english))) for slug, turkish, english in rows]


def _by_name(choices: Iterable[Choice]) -> list[Choice]:
    return sorted(choices, key=lambda choice: alphabetical(choice[1]))


def _opening(key: object) -> str:
    return f'<option value="{escape(key)}"'
