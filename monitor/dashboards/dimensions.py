"""What articles can be told apart by, and the names of each dimension's values."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrPromise

from annotation.models import Category
from crawler.models import Outlet, Scope, TargetGroup
from monitor.dashboards.facts import Array, Facts, Vocabulary

UNKNOWN = "-"
"""Stands for no group, or for an outlet or author that is not known."""


class Dimension(NamedTuple):
    label: StrPromise
    unknown: StrPromise


DIMENSIONS = {
    "group": Dimension(_("Target group"), _("No group")),
    "category": Dimension(_("Category"), _("No category")),
    "outlet": Dimension(_("Outlet"), _("Unknown outlet")),
    "scope": Dimension(_("National or local"), _("Not known")),
    "city": Dimension(_("City"), _("Not known")),
    "type": Dimension(_("Article type"), _("Not known")),
    "author": Dimension(_("Author"), _("Unsigned")),
    "pattern": Dimension(_("Pattern"), _("Not known")),
}
"""Each is a filter of `Selection` too."""

_LABELS: dict[str, Mapping[str, object]] = {
    "scope": dict(Scope.choices),
    "type": {"news": _("News"), "column": _("Opinion column")},
}


class Value(NamedTuple):
    key: str
    """What a `Selection` takes."""
    label: str


class Names:
    """Between the codes in the facts and what people and addresses call them."""

    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self._listed: dict[str, dict[int, Value]] = {}
        self._derived: dict[str, Array] = {}

    def value(self, dimension: str, code: int) -> Value:
        if not code:
            return Value(UNKNOWN, str(DIMENSIONS[dimension].unknown))
        if vocabulary := self._vocabulary(dimension):
            word = vocabulary.words[code]
            return Value(word, str(_LABELS.get(dimension, {}).get(word.lower(), word)))
        # It may have been deleted a moment ago.
        return self.listed(dimension).get(code) or Value(str(code), str(code))

    def code(self, dimension: str, key: str) -> int:
        """-1, which no article has, for a key that means nothing."""
        if key == UNKNOWN:
            return 0
        if vocabulary := self._vocabulary(dimension):
            return vocabulary.find(key) or -1
        return next((c for c, value in self.listed(dimension).items() if value.key == key), -1)

    def listed(self, dimension: str) -> dict[int, Value]:
        """The groups, categories or outlets, by id."""
        if dimension not in self._listed:
            if dimension == "outlet":
                values = {pk: Value(str(pk), name) for pk, name, _scope, _city in self._outlets}
            else:
                terms = (TargetGroup if dimension == "group" else Category).objects.all()
                values = {term.pk: Value(term.slug, str(term)) for term in terms}
            self._listed[dimension] = values
        return self._listed[dimension]

    def codes(self, dimension: str, ids: Array) -> Array:
        """Of these articles, in a dimension in which each has one value."""
        if dimension not in ("scope", "city"):
            return self._facts.articles[dimension].take(ids)
        if dimension not in self._derived:
            articles = self._facts.articles
            column = self._of_outlets[dimension][0].take(articles["outlet"])
            if dimension == "scope":
                np.copyto(column, articles["scope"], where=column == 0)
            self._derived[dimension] = column
        return self._derived[dimension].take(ids)

    def _vocabulary(self, dimension: str) -> Vocabulary | None:
        if dimension in ("scope", "city"):
            return self._of_outlets[dimension][1]
        return self._facts.vocabularies.get(dimension)

    @cached_property
    def _outlets(self) -> list[tuple[int, str, str, str]]:
        return list(Outlet.objects.order_by("id").values_list("id", "name", "scope", "city"))

    @cached_property
    def _of_outlets(self) -> dict[str, tuple[Array, Vocabulary]]:
        """Read afresh, as it is little, and then editing an outlet changes no fact."""
        ids = [outlet[0] for outlet in self._outlets]
        size = max([*ids, self._facts.articles["outlet"].max()]) + 1
        scopes, cities = Vocabulary(self._facts.vocabularies["scope"].words), Vocabulary()
        tables = {}
        for name, at, vocabulary in (("scope", 2, scopes), ("city", 3, cities)):
            codes = np.zeros(size, np.int32)
            words = [str(outlet[at]) for outlet in self._outlets]
            known = {word: vocabulary.add(word) for word in dict.fromkeys(words)}
            codes[ids] = [known[word] for word in words]
            tables[name] = codes, vocabulary
        return tables
