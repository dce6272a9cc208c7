from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from ninja import Query, Router
from ninja.errors import HttpError

from monitor.api.access import READER, require
from monitor.api.queries import Page, Paging, only_known
from monitor.api.shapes import Article
from monitor.exports.filters import Filters
from monitor.exports.formats import FORMATS, download
from monitor.exports.records import entries

router = Router(auth=READER, tags=["Articles"])


class ArticlesQuery(Paging, Filters):
    pass


class Articles(Page):
    items: list[Article]


@router.get("/articles", response=Articles, summary="List articles")
def articles(request: HttpRequest, query: Query[ArticlesQuery]) -> dict[str, Any]:
    """Newest first, and undated ones last. All filters must hold."""
    ids = only_known(request, query).selection().ids()
    return {**query.page(request, len(ids)), "items": _records(query.cut(ids))}


@router.get("/articles/{int:mercek_id}", response=Article, summary="Get an article")
def article(request: HttpRequest, mercek_id: int) -> dict[str, Any]:
    for record in _records([mercek_id]):
        return record
    raise HttpError(404, f"There is no article {mercek_id}. Take a `mercek_id` from a list.")


@router.get(
    "/exports/{format_name}",
    summary="Export articles as a file",
    description=f"""\
All that the filters choose, in one stream. The formats are `{"`, `".join(FORMATS)}`.""",
)
def export(request: HttpRequest, format_name: str, query: Query[Filters]) -> HttpResponseBase:
    if format_name not in FORMATS:
        raise HttpError(404, f"There is no such format. Use one of {', '.join(FORMATS)}.")
    require(request, FORMATS[format_name].permission)
    return download(format_name, only_known(request, query).selection().ids())


def _records(ids: Sequence[int]) -> list[dict[str, Any]]:
    return [{"mercek_id": entry.number, **entry.record} for entry in entries(ids)]
