"""Each analyst's alerts, and what they have done with them."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef, Q, QuerySet

from monitor.alerts.models import Alert, Receipt


def alerts_of(reader_id: int, **receipt: bool) -> QuerySet[Alert]:
    """Newest first, each with `seen`. `seen`, `dismissed` and `mailed` narrow them down."""
    receipts = Receipt.objects.filter(alert=OuterRef("id"), reader=reader_id)
    alerts = Alert.objects.filter(Q(search=None) | Q(search__owner=reader_id))
    for name, wanted in receipt.items():
        marked = Exists(receipts.filter(**{name: True}))
        alerts = alerts.filter(marked if wanted else ~marked)
    shown: QuerySet[Alert] = alerts.annotate(seen=Exists(receipts.filter(seen=True)))
    return shown.select_related("group", "search").defer("hits")


def mark(alerts: Iterable[Alert], reader_id: int, **receipt: bool) -> None:
    Receipt.objects.bulk_create(
        [Receipt(alert=alert, reader_id=reader_id, **receipt) for alert in alerts],
        update_conflicts=True,
        update_fields=list(receipt),
        unique_fields=["alert", "reader"],
    )
