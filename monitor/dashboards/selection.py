"""Which articles a number counts. The number and the list behind it both come from here."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from functools import cache
from typing import Any, Self
from urllib.parse import urlencode

from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrPromise

from monitor.dashboards.periods import Period
from monitor.dashboards.sieve import UNKNOWN, Sieve

__all__ = ["MEASURES", "UNKNOWN", "Selection"]

MEASURES = {
    "collected": _("Collected"),
    "read": _("Read"),
    "awaiting": _("Awaits review"),
    "scored": _("Scored"),
    "flagged": _("Flagged"),
    "confirmed": _("Confirmed"),
}
"""Read: decided to be hateful or not. Confirmed: decided to be hateful.

Scored: it has a prediction. Flagged: that prediction is "hateful". A blind article is neither
until both votes are in.
"""


@dataclass(frozen=True)
class Selection:
    """Filters, all of which must hold. An empty one lets every article through.

    From `group` to `author`, `UNKNOWN` picks the articles that have none.
    """

    measure: str = "collected"
    """One of `MEASURES`."""
    since: date | None = None
    until: date | None = None
    undated: bool = False
    group: str = ""
    """A slug. Flagged and confirmed articles must target it. The rest name it or target it."""
    category: str = ""
    """A slug. Only confirmed articles have one, and with `group` one finding must have both."""
    outlet: str = ""
    """An outlet's id."""
    scope: str = ""
    """The outlet's, or else the article's own."""
    city: str = ""
    type: str = ""
    author: str = ""
    pattern: str = ""
    """A line of the lexicon. Only flagged and confirmed articles are searched for patterns."""
    story: int | None = None
    """The id of any one copy."""
    sample: bool = False
    """Only the random share."""
    q: str = ""
    """A search query."""

    def ids(self) -> list[int]:
        """Newest first, and undated ones last. Too many for one SQL `IN`: take them in batches."""
        sieve = Sieve()
        return sieve.newest_first(sieve.ids(self))

    def but(self, **filters: Any) -> Self:
        return replace(self, **filters)

    def during(self, period: Period) -> Self:
        return replace(self, since=period.since, until=period.until)

    @property
    def period(self) -> Period | None:
        return Period(self.since, self.until) if self.since and self.until else None

    @property
    def label(self) -> StrPromise:
        return MEASURES[self.measure]

    def parameters(self) -> dict[str, str]:
        """For an address or for JSON. `from_parameters` and `forms.ArticlesForm` read them back."""
        chosen = {name: str(value) for name, value in vars(self).items() if value}
        return {name: text for name, text in chosen.items() if (name, text) != _DEFAULT}

    @classmethod
    def from_parameters(cls, parameters: Mapping[str, str]) -> Self:
        """For what `parameters` gave. What a person typed goes through `forms.ArticlesForm`."""
        filters: dict[str, Any] = {n: _PARSERS.get(n, str)(text) for n, text in parameters.items()}
        return cls(**filters)

    @property
    def query(self) -> str:
        return urlencode(self.parameters())

    @property
    def url(self) -> str:
        """The list of its articles."""
        return f"{_list_address()}?{self.query}"


_DEFAULT = ("measure", "collected")
_PARSERS: dict[str, Any] = {
    **dict.fromkeys(["since", "until"], date.fromisoformat),
    **dict.fromkeys(["undated", "sample"], bool),
    "story": int,
}


@cache
def _list_address() -> str:
    """A dashboard has hundreds of these links."""
    return reverse("articles")
