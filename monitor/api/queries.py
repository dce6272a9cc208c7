"""The parameters that routes share."""

from collections.abc import Sequence
from typing import TypeVar

from django.http import HttpRequest
from ninja.errors import HttpError
from pydantic import BaseModel, Field

T = TypeVar("T")
Q = TypeVar("Q", bound=BaseModel)

MAX_LIMIT = 200


class Page(BaseModel):
    count: int = Field(description="How many there are on all pages.")
    next: str | None = Field(description="The path of the next page, or `null` on the last.")


class Paging(BaseModel):
    limit: int = Field(50, ge=1, le=MAX_LIMIT, description=f"From 1 to {MAX_LIMIT}. Default: 50.")
    offset: int = Field(0, ge=0, lt=2**31, description="How many to skip.")

    def cut(self, items: Sequence[T]) -> Sequence[T]:
        return items[self.offset : self.offset + self.limit]

    def page(self, request: HttpRequest, count: int) -> dict[str, object]:
        query = request.GET.copy()
        query["offset"] = str(end := self.offset + self.limit)
        return {
            "count": count,
            "next": f"{request.path}?{query.urlencode()}" if end < count else None,
        }


def only_known(request: HttpRequest, query: Q) -> Q:
    """A misspelt or repeated filter must not pass for a count of what was meant."""
    known = type(query).model_fields
    for name, values in request.GET.lists():
        if name not in known:
            raise HttpError(
                422, f"{name[:80]}: There is no such parameter. Use {', '.join(known)}."
            )
        if len(values) > 1:
            raise HttpError(422, f"{name}: It takes one value. Send a request for each.")
    return query
