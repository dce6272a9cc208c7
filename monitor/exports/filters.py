"""The pages' filters for programs: the options of the command, and the parameters of the API."""

import datetime
from collections.abc import Callable
from typing import TypeVar

from pydantic import BaseModel, Field, model_validator

from crawler.outlets import outlet_named
from ml.messages import UserError
from monitor.dashboards.forms import ArticlesForm, FiltersForm
from monitor.dashboards.selection import MEASURES, Selection

F = TypeVar("F", bound=FiltersForm)

_MOST_CHOICES_NAMED = 12


class Filters(BaseModel):
    q: str = Field("", description="A search query, as on the pages.")
    measure: str = Field("", description=f"One of {', '.join(MEASURES)}.")
    since: datetime.date | None = Field(None, description="The first day, as YYYY-MM-DD.")
    until: datetime.date | None = Field(None, description="The last day.")
    undated: bool = Field(False, description="Only articles without a date.")
    group: str = Field("", description="A target group's slug, or - for none.")
    category: str = Field("", description="A category's slug, or - for none.")
    outlet: str = Field("", description="An outlet's id or name, or - for an unknown one.")
    scope: str = Field("", description="national, regional or local, or - for an unknown one.")
    city: str = Field("", description="The outlet's city, or - for an unknown one.")
    type: str = Field("", description="The article's type, or - for an unknown one.")
    author: str = Field("", description="The author, or - for unsigned articles.")
    pattern: str = Field("", description="A pattern, as the lexicon spells it.")
    story: int | None = Field(None, description="Only the copies of the article with this number.")
    sample: bool = Field(False, description="Only the random share.")

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: dict[str, object]) -> dict[str, object]:
        """The address of a list has its empty filters too, and people copy it."""
        return {name: value for name, value in given.items() if value != ""}

    def selection(self) -> Selection:
        selection = self.checked(ArticlesForm).selection()
        assert selection
        return selection

    def checked(self, kind: Callable[[dict[str, str]], F], **changes: object) -> F:
        """The form of a page, filled in and valid, or a `UserError` for its first fault."""
        values = {**self.model_dump(), "outlet": _outlet_id(self.outlet), **changes}
        form = kind({name: str(value) for name, value in values.items() if value is not None})
        for name, (error, *_) in form.errors.as_data().items():
            fault = error.messages[0]
            if error.code == "invalid_choice":
                choices = getattr(form.fields[name], "choices", ())
                # An outlet's id would tell nobody which one it is.
                keys = [label if key.isdecimal() else key for key, label in choices if key]
                more = ", …" if len(keys) > _MOST_CHOICES_NAMED else ""
                listed = ", ".join(keys[:_MOST_CHOICES_NAMED]) + more
                fault = f"There is no {form.data[name][:80]!r}. Use one of {listed}."
            raise UserError("%(filter)s: %(fault)s", filter=name, fault=fault)
        return form


def _outlet_id(given: str) -> str:
    if not given or given.isdecimal():
        return given
    outlet = outlet_named(given)
    return str(outlet.id) if outlet else given
