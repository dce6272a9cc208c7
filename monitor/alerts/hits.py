"""Finding the articles that a saved search matches for the first time."""

import numpy as np
from django.db import transaction

from crawler.models import Article
from monitor.alerts.models import Alert, KnownHits
from monitor.dashboards.facts import Array
from monitor.dashboards.sieve import Sieve
from monitor.search.models import SavedSearch


def raise_hits(sieve: Sieve) -> int:
    """Gives the number of searches that have new hits."""
    return sum(
        _record(search, sieve.ids(selection))
        for search in SavedSearch.objects.filter(owner__is_active=True)
        if (selection := search.selection())
    )


@transaction.atomic
def _record(search: SavedSearch, hits: Array) -> bool:
    if not SavedSearch.objects.select_for_update().filter(id=search.id).first():
        return False
    known = _known(search, hits)
    new: list[int] = np.setdiff1d(hits, known).tolist()
    bits = np.packbits(np.bincount(np.union1d(known, hits)) > 0).tobytes()
    KnownHits.objects.update_or_create(
        search=search, defaults={"parameters": search.parameters, "bits": bits}
    )
    if new:
        # Hits pile up in one alert until its owner has heard of it.
        alert = Alert.objects.filter(search=search, receipts=None).first() or Alert(search=search)
        alert.hits += new
        alert.count = len(alert.hits)
        alert.save()
    return bool(new)


def _known(search: SavedSearch, hits: Array) -> Array:
    """At first, those that were in the archive when it was saved."""
    if known := KnownHits.objects.filter(search=search, parameters=search.parameters).first():
        return np.flatnonzero(np.unpackbits(np.frombuffer(known.bits, np.uint8)))
    earlier = Article.objects.filter(added_at__lte=search.saved_at).order_by("id")
    return hits.compress(hits <= (earlier.values_list("id", flat=True).last() or 0))
