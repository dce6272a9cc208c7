from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from annotation.agreement import agreement
from annotation.models import SEALED, QueueItem, Verdict


@permission_required("annotation.view_vote", raise_exception=True)
def agreement_page(request: HttpRequest) -> HttpResponse:
    result = agreement()
    table = [
        (first.label, [(result.table[first, second], first == second) for second in Verdict])
        for first in Verdict
    ]
    sealed = QueueItem.objects.filter(SEALED).count()
    return render(
        request,
        "annotation/agreement.html",
        {"agreement": result, "table": table, "sealed": sealed},
    )
