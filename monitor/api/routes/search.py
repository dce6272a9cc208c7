import datetime
from typing import Any

from django.http import HttpRequest
from ninja import Query, Router
from pydantic import BaseModel, Field

from crawler.models import Article
from crawler.search.highlights import Highlighter, Piece
from crawler.search.query import LONGEST_QUERY
from monitor.api.access import READER
from monitor.api.queries import Page, Paging, only_known
from monitor.api.shapes import Span
from monitor.exports.filters import Filters

router = Router(auth=READER, tags=["Articles"])


class SearchQuery(Paging, Filters):
    q: str = Field(
        min_length=1,
        max_length=LONGEST_QUERY,
        description=f'Words, "phrases", `OR` and `-exclusions`, up to {LONGEST_QUERY} characters.',
    )


class Snippet(BaseModel):
    """Plain text, never HTML."""

    text: str
    hits: list[Span] = Field(description="Into the snippet's own text.")


class Result(BaseModel):
    mercek_id: int
    outlet: str | None
    date: datetime.date | None
    title: Snippet
    snippets: list[Snippet] = Field(description="Around the first hit of each word or phrase.")


class Results(Page):
    items: list[Result]


@router.get("/search", response=Results, summary="Search")
def search(request: HttpRequest, query: Query[SearchQuery]) -> dict[str, Any]:
    """A word finds all its Turkish forms, in any case. Newest first, as in `/articles`."""
    selection = only_known(request, query).selection()
    # Spaces alone are no filter to a list, but here they are a query with no word.
    ids, highlighter = selection.ids() if selection.q else [], Highlighter(selection.q)
    shown = query.cut(ids)
    found = Article.objects.select_related("outlet").in_bulk(shown)
    results = [_result(found[pk], highlighter) for pk in shown if pk in found]
    return {**query.page(request, len(ids)), "items": results}


def _result(article: Article, highlighter: Highlighter) -> Result:
    return Result(
        mercek_id=article.id,
        outlet=article.outlet.name if article.outlet else None,
        date=article.date,
        title=_snippet(highlighter.whole(article.title)),
        snippets=list(map(_snippet, highlighter.snippets(article.text))),
    )


def _snippet(pieces: list[Piece]) -> Snippet:
    text, hits = "", []
    for piece in pieces:
        if piece.is_hit:
            hits.append(Span(start=len(text), end=len(text) + len(piece.text)))
        text += piece.text
    return Snippet(text=text, hits=hits)
