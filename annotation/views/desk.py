"""Where volunteers read and vote."""

from threading import Lock
from uuid import uuid4

from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.core.exceptions import BadRequest, PermissionDenied
from django.db import transaction
from django.db.models import Q
from django.http import FileResponse, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from annotation.dealing import open_desk, refill_desk
from annotation.forms import MAX_NOTE
from annotation.handouts import card
from annotation.leases import LEASE, is_at_work, release
from annotation.marks import group_names
from annotation.models import Assignment, Category, Vote
from annotation.outbox import carry_out, own_handout, read_parcel, vote_with
from annotation.skips import forget_skips
from annotation.views.requests import user_id
from annotation.voting import undo_vote, undoable_votes
from annotation.wording import explained
from crawler.models import Article
from ml.messages import UserError

may_vote = permission_required("annotation.add_vote", raise_exception=True)
_IN_TURN = Lock()
"""SQLite's waiting writers poll, ever more slowly, so an unlucky one would wait for a second."""


@may_vote
@never_cache
def desk(request: HttpRequest) -> HttpResponse:
    """The page with its first article. It takes a vote as a plain form too."""
    if request.method == "POST":
        _vote_by_form(request)
        return redirect("desk")
    opened = open_desk(request.user)
    context = {
        **opened._asdict(),
        "group_names": group_names(),
        "categories": Category.objects.all(),
        "max_note": MAX_NOTE,
        "lease_seconds": int(LEASE.total_seconds()),
        "last_vote": undoable_votes(request.user).order_by("cast_at").last(),
    }
    if opened.hand:
        context |= card(user_id(request), opened.hand[0])
    return render(request, "annotation/desk.html", context)


@may_vote
@require_POST
def sync(request: HttpRequest) -> HttpResponse:
    """Take the browser's outbox, and answer with the articles that it lacks."""
    coder = user_id(request)
    try:
        parcel = read_parcel(request.body)
    except (ValueError, RecursionError):
        raise BadRequest from None
    if parcel.coder != coder:
        return HttpResponse(status=409)

    refused = {}
    with _IN_TURN, transaction.atomic():
        at_work = is_at_work(coder)  # before the acts, because an undo leases an article too
        for act in parcel.acts:
            try:
                carry_out(request.user, act)
            except UserError as error:
                refused[str(act.get("id"))] = explained(error)
        if parcel.leaving:
            release(coder, ~Q(item__in=parcel.holding[:1]))
            return JsonResponse({"refused": refused})
        dealt = refill_desk(request.user, at_work=at_work)
    cards = [card(coder, article) for article in dealt.hand if article not in parcel.holding]
    answer = {
        "refused": refused,
        "hand": dealt.hand,
        "cards": [render_to_string("annotation/_card.html", context) for context in cards],
        "today": dealt.workload.today,
    }
    if not dealt.hand:
        answer["closed"] = render_to_string("annotation/empty_desk.html", dealt._asdict(), request)
    return JsonResponse(answer)


@may_vote
@require_POST
def undo(request: HttpRequest, vote_id: int) -> HttpResponse:
    try:
        undo_vote(request.user, get_object_or_404(Vote, id=vote_id, coder=user_id(request)))
    except UserError as error:
        messages.error(request, explained(error))
    else:
        messages.info(request, _("Your vote was taken back."))
    return redirect("desk")


@may_vote
@require_POST
def recall_skipped(request: HttpRequest) -> HttpResponse:
    forget_skips(user_id(request))
    return redirect("desk")


def scan(request: HttpRequest, article_id: int) -> FileResponse:
    """Volunteers see the scans of the articles that they were handed, and no others."""
    article = get_object_or_404(Article.objects.exclude(scan=None).only("scan"), id=article_id)
    coder = user_id(request)
    if not (
        request.user.has_perm("crawler.view_article")
        or Assignment.objects.filter(item=article_id, coder=coder).exists()
        or Vote.objects.filter(article=article_id, coder=coder).exists()
    ):
        raise PermissionDenied
    assert article.scan
    return FileResponse(article.scan.file.open(), content_type=article.scan.content_type)


def _vote_by_form(request: HttpRequest) -> None:
    try:
        handout = own_handout(request.user, request.POST.get("handout", ""))
        vote_with(handout, request.POST, uuid4(), timezone.now().timestamp() - handout.at)
    except UserError as error:
        messages.error(request, explained(error))
