"""The stories that spread furthest."""

import numpy as np

from crawler.batches import BATCH_SIZE
from crawler.models import Article
from monitor.dashboards.facts import Array
from monitor.dashboards.figures import Story, measured
from monitor.dashboards.selection import Selection
from monitor.dashboards.sieve import Sieve
from monitor.dashboards.tally import Tallies, distinct

_SLOTS = 2**20


def widest_stories(
    sieve: Sieve, selection: Selection, measure: str, limit: int | None
) -> list[Story]:
    """Every collected copy adds to a story's reach, though only some may have been read."""
    articles = sieve.facts.articles
    hits = sieve.ids(measured(selection, measure))
    stories, first = np.unique(articles["story"][hits], return_index=True)
    if not len(stories):
        return []
    codes = _places(stories, articles["story"])
    copies = np.flatnonzero(
        sieve.facts.mask(sieve.ids(measured(selection, "collected"))) & (codes > 0)
    )
    printers, places, _repeats = distinct(articles["outlet"][copies], codes[copies])
    outlets = np.bincount(places[printers != 0], minlength=len(stories) + 1)[1:]
    order = np.lexsort((-hits[first], -outlets))
    order = order[outlets[order] > 1][:limit]

    tallies = Tallies(sieve, selection, codes.take, "articles")
    ids: list[int] = hits[first][order].tolist()
    titles = _headlines(ids)
    return [
        Story(
            tallies.row(place + 1, str(pk), titles.get(pk, ""), selection.but(story=pk)),
            int(outlets[place]),
        )
        for place, pk in zip(order, ids, strict=True)
    ]


def _places(stories: Array, of_articles: Array) -> Array:
    """Each article's place among the sorted stories, from 1. The slots spare most the search."""
    slots, places = np.zeros(_SLOTS, bool), np.zeros(len(of_articles), np.int32)
    slots[stories & (_SLOTS - 1)] = True
    likely = np.flatnonzero(slots[of_articles & (_SLOTS - 1)])
    found = np.searchsorted(stories, of_articles[likely]).clip(max=len(stories) - 1)
    places[likely] = np.where(stories[found] == of_articles[likely], found + 1, 0)
    return places


def _headlines(ids: list[int]) -> dict[int, str]:
    batches = (ids[at : at + BATCH_SIZE] for at in range(0, len(ids), BATCH_SIZE))
    articles = Article.objects.only("title", "text")
    return {a.id: str(a) for batch in batches for a in articles.filter(id__in=batch)}
