"""The queue of the daily meeting, and what an analyst starts from on each article."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrPromise

from annotation.decisions import Ruling
from annotation.findings import as_value
from annotation.labels import Labels
from annotation.models import Comment, Decision, Finding, QueueItem, Reopening, Verdict, Vote
from crawler.models import Article
from ml import records
from ml.messages import UserError

MAX_COMMENT = 5000


class Filter(NamedTuple):
    label: StrPromise
    condition: Q
    state: str = QueueItem.State.REVIEW


_VOTES = Vote.objects.filter(article=OuterRef("id"), undone_at=None)
_DIFFERING = Vote.objects.filter(article=OuterRef("article"), undone_at=None).exclude(
    verdict=OuterRef("verdict")
)
_ANSWERED = Decision.objects.filter(
    article=OuterRef("article"), origin=Decision.Origin.REVIEW, decided_at__gte=OuterRef("cast_at")
)
_NOTED = Vote.objects.exclude(note="").filter(~Exists(_ANSWERED), undone_at=None)


def _voted(verdict: Verdict) -> Q:
    return Q(Exists(_VOTES.filter(verdict=verdict)))


FILTERS = {
    "": Filter(_("All"), Q()),
    "hateful": Filter(Verdict.HATEFUL.label, _voted(Verdict.HATEFUL)),
    "disputed": Filter(_("Disputed"), Q(Exists(_VOTES.filter(Exists(_DIFFERING))))),
    "unsure": Filter(Verdict.UNSURE.label, _voted(Verdict.UNSURE)),
    "unreadable": Filter(Verdict.UNREADABLE.label, _voted(Verdict.UNREADABLE)),
    "reopened": Filter(_("Reopened"), Q(id__in=Reopening.objects.values("decision__article"))),
    # "Not hateful" decides whatever its note says, so these come to no other list.
    "noted": Filter(_("With a note"), Q(id__in=_NOTED.values("article")), QueueItem.State.DECIDED),
}


def awaiting_review(only: str = "") -> QuerySet[Article]:
    """Oldest first."""
    chosen = FILTERS[only]
    return Article.objects.filter(chosen.condition, queue_item__state=chosen.state).order_by("id")


def next_in_review(article_id: int, only: str = "") -> int | None:
    """The one after this article, going round to those that were passed over."""
    ids = awaiting_review(only).exclude(id=article_id).values_list("id", flat=True)
    return ids.filter(id__gt=article_id).first() or ids.first()


def decided_lately() -> QuerySet[Decision]:
    return Decision.objects.filter(current=True, origin=Decision.Origin.REVIEW).order_by("-id")


def accepting(vote_id: int | None, labels: Labels) -> Ruling:
    """The vote as a decision. An imported one takes the findings that came beside it."""
    vote = next((vote for vote in labels.votes if vote.id == vote_id), None)
    if vote is None or vote.verdict == Verdict.UNSURE:
        raise UserError("That vote can't be accepted: it is unsure, or was taken back.")
    imported = next((d for d in labels.decisions if d.origin == Decision.Origin.IMPORT), None)
    findings = labels.findings_of(vote if vote.coder_id else imported)
    kept = [as_value(finding) for finding in findings if vote.verdict == Verdict.HATEFUL]
    return Ruling(vote.verdict, kept, accepted=vote)


def starting_findings(labels: Labels) -> list[Finding]:
    """Those of an analyst's or an import's last decision, or else all that were marked."""
    last = labels.decisions[-1] if labels.decisions else None
    if last and (own := labels.findings_of(last)):
        return own
    if last and last.current and last.origin == Decision.Origin.REVIEW:
        return []
    return [finding for finding in labels.findings if finding.decision_id is None]


def is_placed(finding: Finding) -> bool:
    return finding.in_title or bool(finding.passages.all())


def is_repeat(ruling: Ruling, analyst_id: int, labels: Labels) -> bool:
    """Whether this analyst's decision says just that already, as after a second key press."""
    decision = labels.decision
    return (
        decision is not None
        and (decision.analyst_id, decision.verdict) == (analyst_id, ruling.verdict)
        and _parts(labels.decided_findings) == _parts(ruling.findings)
    )


def add_comment(article: Article, author_id: int, text: str) -> None:
    """Sent twice in a row, it is added once."""
    last = article.comments.last()
    if text and not (last and (last.author_id, last.text) == (author_id, text)):
        Comment.objects.create(article=article, author_id=author_id, text=text)


def _parts(findings: Sequence[records.Finding]) -> set[object]:
    return {
        (finding.group, finding.category, part)
        for finding in findings
        for part in (None, *finding.passages, *["title"] * finding.in_title)
    }
