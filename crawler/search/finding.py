"""Answering a query."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from crawler.models import Article
from crawler.search.forms import forms_of
from crawler.search.index import store
from crawler.search.query import Either, Every, Phrase, Query, Without, parse
from crawler.search.store import Ids, distinct

_NONE: Ids = np.empty(0, dtype=np.int64)


def matching(query: str) -> Sequence[int]:
    """The ids of the articles that match, ascending. A query with no word in it matches none."""
    parsed = parse(query)
    if parsed is None:
        return []
    ids, excluded = _answer(parsed)
    if excluded:
        everything = Article.objects.order_by("id").values_list("id", flat=True)
        ids = np.setdiff1d(np.fromiter(everything, np.int64), ids, assume_unique=True)
    found: list[int] = ids.tolist()
    return found


def _answer(query: Query) -> tuple[Ids, bool]:
    """Some ids, and whether the answer is all the others. Few queries need those listed."""
    match query:
        case Phrase(words):
            forms = [forms_of(word) for word in words]
            return (store().find(forms) if all(forms) else _NONE), False
        case Without(part):
            ids, excluded = _answer(part)
            return ids, not excluded
        case Every(parts):
            answers = [_answer(part) for part in parts]
            unwanted = distinct(np.concatenate([_NONE, *(ids for ids, out in answers if out)]))
            if not (needed := [ids for ids, out in answers if not out]):
                return unwanted, True
            common = reduce(lambda a, b: np.intersect1d(a, b, assume_unique=True), needed)
            return np.setdiff1d(common, unwanted, assume_unique=True), False
        case Either(parts):
            return _answer(Without(Every(tuple(map(Without, parts)))))
