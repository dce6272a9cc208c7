"""The stories that spread furthest."""

import numpy as np

from crawler.batches import BATCH_SIZE
from crawler.models import Article
from monitor.dashboards.facts import Array
from monitor.dashboards.figures import Story, measured
from monitor.dashboards.selection import Selection
from monitor.dashboards.sieve import Sieve
from monitor.dashboards.tally import Tallies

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
    slots = np.zeros(_SLOTS, bool)
    slots[stories & (_SLOTS - 1)] = True

    def axis(ids: Array) -> Array:
        """1 and up for these stories. The slots spare nearly all other articles the search."""
        own, codes = articles["story"][ids], np.zeros(len(ids), np.int32)
        likely = np.flatnonzero(slots[own & (_SLOTS - 1)])
        places = np.searchsorted(stories, own[likely]).clip(max=len(stories) - 1)
        codes[likely] = np.where(stories[places] == own[likely], places + 1, 0)
        return codes

    copies = sieve.ids(measured(selection, "collected"))
    codes = axis(copies)
    chosen = np.flatnonzero(codes)
    printed = np.unique(codes[chosen].astype(np.int64) << 32 | articles["outlet"][copies[chosen]])
    known = printed[printed & (2**32 - 1) != 0]
    outlets = np.bincount(known >> 32, minlength=len(stories) + 1)[1:]
    order = np.lexsort((-hits[first], -outlets))
    order = order[outlets[order] > 1][:limit]

    tallies = Tallies(sieve, selection, axis, "articles")
    ids: list[int] = hits[first][order].tolist()
    titles = _headlines(ids)
    return [
        Story(
            tallies.row(place + 1, str(pk), titles.get(pk, ""), selection.but(story=pk)),
            int(outlets[place]),
        )
        for place, pk in zip(order, ids, strict=True)
    ]


def _headlines(ids: list[int]) -> dict[int, str]:
    batches = (ids[at : at + BATCH_SIZE] for at in range(0, len(ids), BATCH_SIZE))
    articles = Article.objects.only("title", "text")
    return {a.id: str(a) for batch in batches for a in articles.filter(id__in=batch)}
