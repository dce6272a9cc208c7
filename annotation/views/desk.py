"""Where volunteers read and vote."""

from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.core import signing
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from annotation.forms import VerdictForm
from annotation.leases import claim_next, waiting_for_others
from annotation.marks import Mark, reading
from annotation.models import Assignment, Category
from annotation.queue import Suggestion
from annotation.voting import Handout, cast_vote, undo_vote, undoable_vote
from annotation.wording import explained
from crawler.models import Article
from ml.lexicon import FAMILIES
from ml.messages import UserError

may_vote = permission_required("annotation.add_vote", raise_exception=True)
_SALT = "annotation.handout"


@may_vote
@never_cache
def desk(request: HttpRequest) -> HttpResponse:
    coder = _coder(request)
    if request.method == "POST":
        _vote(request, coder)
        return redirect("desk")
    context: dict[str, object] = {"last_vote": undoable_vote(request.user)}
    assignment = claim_next(coder)
    if assignment is None:
        context["in_other_hands"], context["need_another_coder"] = waiting_for_others(coder)
        return render(request, "annotation/empty_desk.html", context)

    item = assignment.item
    suggestion: Suggestion | None = None if item.blind else item.suggestion
    flagged = suggestion["flagged"] if suggestion else None
    evidence = suggestion["evidence"] if suggestion else []
    handout = Handout(assignment.id, coder, flagged, at=timezone.now().timestamp())
    context |= reading(item.article, [Mark(start, end, "evidence") for start, end in evidence])
    context |= {
        "handout": signing.dumps(handout, salt=_SALT),
        "categories": Category.objects.all(),
        "suggestion": suggestion,
        "reasons": [(_(FAMILIES[f]), words) for f, words in suggestion["patterns"]]
        if suggestion
        else [],
    }
    return render(request, "annotation/desk.html", context)


@may_vote
@require_POST
def undo(request: HttpRequest, vote_id: int) -> HttpResponse:
    try:
        undo_vote(request.user, vote_id)
    except UserError as error:
        messages.error(request, explained(error))
    else:
        messages.info(request, _("Your vote was taken back."))
    return redirect("desk")


def scan(request: HttpRequest, article_id: int) -> FileResponse:
    """Volunteers see the scans of the articles that they were handed, and no others."""
    article = get_object_or_404(Article.objects.exclude(scan=None).only("scan"), id=article_id)
    handed = Assignment.objects.filter(item=article_id, coder=_coder(request))
    if not (request.user.has_perm("crawler.view_article") or handed.exists()):
        raise PermissionDenied
    assert article.scan
    return FileResponse(article.scan.file.open(), content_type=article.scan.content_type)


def _vote(request: HttpRequest, coder: int) -> None:
    try:
        handout = Handout(*signing.loads(request.POST.get("handout", ""), salt=_SALT))
    except signing.BadSignature:
        raise BadRequest from None
    if handout.coder_id != coder:
        raise PermissionDenied
    article = Article.objects.get(queue_item__assignments=handout.assignment_id)
    form = VerdictForm(request.POST, article)
    if not form.is_valid():
        messages.error(request, form.problem)
        return
    try:
        cast_vote(handout, form.cleaned_data["verdict"], form.cleaned_data["findings"])
    except UserError as error:
        messages.error(request, explained(error))


def _coder(request: HttpRequest) -> int:
    assert request.user.pk
    return request.user.pk
