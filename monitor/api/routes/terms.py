from typing import Any

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import BaseModel, Field

from annotation.models import Category
from crawler import models
from monitor.api.access import ANYONE, READER, caller
from monitor.api.queries import Page, Paging, only_known

router = Router(auth=READER, tags=["Looking up"])


class Caller(BaseModel):
    username: str
    role: str | None = Field(description="`volunteer`, `analyst` or `admin`.")


class Term(BaseModel):
    slug: str
    name_tr: str
    name_en: str


class Outlet(BaseModel):
    id: int
    name: str
    scope: str
    city: str


class Outlets(Page):
    items: list[Outlet]


@router.get("/me", response=Caller, auth=ANYONE, summary="Whose token this is")
def me(request: HttpRequest) -> Caller:
    user = caller(request)
    return Caller(username=user.username, role=user.role)


@router.get("/groups", response=list[Term], summary="Target groups")
def groups(request: HttpRequest) -> list[Any]:
    return list(models.TargetGroup.objects.order_by("slug").values(*Term.model_fields))


@router.get("/categories", response=list[Term], summary="Categories")
def categories(request: HttpRequest) -> list[Any]:
    return list(Category.objects.values(*Term.model_fields))


@router.get("/outlets", response=Outlets, summary="Outlets")
def outlets(request: HttpRequest, query: Query[Paging]) -> dict[str, Any]:
    found = list(models.Outlet.objects.order_by("id").values(*Outlet.model_fields))
    return {**only_known(request, query).page(request, len(found)), "items": query.cut(found)}
