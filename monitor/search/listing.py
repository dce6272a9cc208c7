"""The list of articles behind each number, and the results of a search."""

from collections.abc import Iterator
from typing import NamedTuple

from django import forms
from django.contrib.auth.decorators import permission_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from annotation.queue import MOST_SENT
from crawler.alphabet import alphabetical
from crawler.search.highlights import Highlighter, Line, Piece
from crawler.search.query import LONGEST_QUERY
from monitor.dashboards.forms import ArticlesForm
from monitor.search.rows import MOST_ROWS, Row, rows_of

may_read = permission_required("crawler.view_article", raise_exception=True)

_PER_LIST, _PER_SEARCH = MOST_ROWS, 20
_MOST_LINES, _MOST_FORMS = 10, 60


class ListForm(ArticlesForm):
    view = forms.CharField(required=False, widget=forms.HiddenInput)


class Result(NamedTuple):
    row: Row
    title: SafeString
    snippets: list[SafeString]


class Concordance(NamedTuple):
    row: Row
    lines: list[Line]
    more: int
    """How many of its hits are left out."""


@may_read
def articles(request: HttpRequest) -> HttpResponse:
    form = ListForm(request.GET)
    selection = form.selection()
    query = selection.q if selection else ""
    paginator = Paginator(selection.ids() if selection else [], _PER_SEARCH if query else _PER_LIST)
    page = paginator.get_page(request.GET.get("page"))
    rows = rows_of(list(page), with_text=bool(query))
    context: dict[str, object] = {
        "form": form,
        "selection": selection,
        "page": page,
        "most_sent": MOST_SENT,
        "read_up_to": LONGEST_QUERY if len(query) > LONGEST_QUERY else None,
    }
    if not query:
        context["results"] = [Result(row, escape(row.headline), []) for row in rows]
    else:
        highlighter = Highlighter(query)
        context["forms_found"] = list(_forms_found(highlighter))
        if form.cleaned_data["view"] == "context" and highlighter.forms:
            context["concordance"] = [_concordance(row, highlighter) for row in rows]
        else:
            context["results"] = [_result(row, highlighter) for row in rows]
    return render(request, "search/articles.html", context)


def _result(row: Row, highlighter: Highlighter) -> Result:
    snippets = [_marked(snippet) for snippet in highlighter.snippets(row.text)]
    return Result(row, _marked(highlighter.whole(row.headline)), snippets)


def _marked(pieces: list[Piece]) -> SafeString:
    """A template's loop over the pieces would take longer than the search."""
    marked = (f"<mark>{escape(text)}</mark>" if is_hit else escape(text) for text, is_hit in pieces)
    return mark_safe("".join(marked))  # noqa: S308


def _concordance(row: Row, highlighter: Highlighter) -> Concordance:
    lines = [*highlighter.lines(row.title), *highlighter.lines(row.text)]
    return Concordance(row, lines[:_MOST_LINES], max(len(lines) - _MOST_LINES, 0))


def _forms_found(highlighter: Highlighter) -> Iterator[tuple[str, str, int]]:
    """For each word its shortest forms, and how many more there are."""
    for word, found in highlighter.forms.items():
        shown = sorted(sorted(found), key=len)[:_MOST_FORMS]
        yield word.text, ", ".join(sorted(shown, key=alphabetical)), len(found) - len(shown)
