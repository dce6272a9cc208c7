"""Merging outlets, with all that knows one by its number and not by a foreign key."""

from django.db import transaction
from django.http import QueryDict

from crawler import outlets
from crawler.models import Outlet
from monitor.alerts.models import KnownHits
from monitor.reports.models import Report
from monitor.search.models import SavedSearch


@transaction.atomic
def merge(outlet: Outlet, into: Outlet) -> None:
    """Nothing is saved anew, as a report's or a search's time of saving has a meaning.

    A published report keeps its editions. Its filter only serves to tell what has changed.
    """
    old, new = str(outlet.id), str(into.id)
    outlets.merge(outlet, into)
    for pk, filters in Report.objects.values_list("pk", "filters"):
        if filters.get("outlet") == old:
            Report.objects.filter(pk=pk).update(filters=filters | {"outlet": new})
    for model in (SavedSearch, KnownHits):
        for pk, parameters in model.objects.values_list("pk", "parameters"):
            query = QueryDict(parameters, mutable=True)
            if query.get("outlet") == old:
                query["outlet"] = new
                model.objects.filter(pk=pk).update(parameters=query.urlencode())
