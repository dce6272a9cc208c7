"""Reading back what people said of articles, for pages, exports and training."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models.expressions import RawSQL

from annotation.findings import as_value
from annotation.models import HATEFUL_OR_NOT, Decision, Finding, Vote
from crawler.models import Article
from ml import records
from ml.text import Span

_VOTES = Vote.objects.filter(undone_at=None).order_by("position")
_FINDINGS = Finding.objects.filter(vote__undone_at=None).order_by("id")


@dataclass
class Labels:
    """An article's standing votes, its decisions from first to last, and their findings."""

    votes: list[Vote] = field(default_factory=list)
    decisions: list[Decision] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)

    @property
    def decision(self) -> Decision | None:
        return next((decision for decision in self.decisions if decision.current), None)

    @property
    def was_reopened(self) -> bool:
        return any(hasattr(decision, "reopening") for decision in self.decisions)

    @property
    def hateful(self) -> bool | None:
        return HATEFUL_OR_NOT.get(self.decision.verdict) if self.decision else None

    def findings_of(self, owner: Vote | Decision | None) -> list[Finding]:
        """With None, the findings that were imported without a hateful verdict."""
        vote = owner.id if isinstance(owner, Vote) else None
        decision = owner.id if isinstance(owner, Decision) else None
        return [f for f in self.findings if (f.vote_id, f.decision_id) == (vote, decision)]

    @property
    def decided_findings(self) -> list[records.Finding]:
        return [as_value(finding) for finding in self.findings_of(self.decision)]

    @property
    def spans(self) -> list[Span]:
        """All that anyone marked."""
        return sorted({span for finding in self.findings for span in as_value(finding).passages})


def labels_of(articles: Sequence[Article]) -> dict[int, Labels]:
    labels = {article.id: Labels() for article in articles}
    for vote in _VOTES.filter(article__in=labels):
        labels[vote.article_id].votes.append(vote)
    decisions = Decision.objects.filter(article__in=labels).select_related("reopening")
    for decision in decisions.order_by("id"):
        labels[decision.article_id].decisions.append(decision)
    findings = _FINDINGS.filter(article__in=labels)
    for finding in findings.select_related("group", "category").prefetch_related("passages"):
        labels[finding.article_id].findings.append(finding)
    return labels


class PlainVote(NamedTuple):
    id: int
    coder: int | None
    position: int
    verdict: str
    suggested: bool | None


class PlainFinding(NamedTuple):
    vote: int | None
    decision: int | None
    group: str | None
    category: str | None
    in_title: bool
    passages: list[Span]


@dataclass(slots=True)
class PlainLabels:
    """What stands of an article's labels, as values. Exports have no time for model instances."""

    decision: int | None = None
    verdict: str = ""
    origin: str = ""
    votes: list[PlainVote] = field(default_factory=list)
    findings: list[PlainFinding] = field(default_factory=list)

    def findings_of(self, *, vote: int | None = None) -> list[PlainFinding]:
        """Those of a vote, or else of the decision. Without one, those that were imported."""
        owner = (vote, None) if vote else (None, self.decision)
        return [finding for finding in self.findings if finding[:2] == owner]


def plain_labels_of(article_ids: Iterable[int]) -> defaultdict[int, PlainLabels]:
    labels: defaultdict[int, PlainLabels] = defaultdict(PlainLabels)
    ids = listed(article_ids)
    decisions = Decision.objects.filter(article__in=ids, current=True)
    for article, pk, verdict, origin in decisions.values_list("article", "id", "verdict", "origin"):
        labels[article] = PlainLabels(pk, verdict, origin)
    for article, *vote in _VOTES.filter(article__in=ids).values_list("article", *PlainVote._fields):
        labels[article].votes.append(PlainVote(*vote))
    findings: dict[int, PlainFinding] = {}
    rows = _FINDINGS.filter(article__in=ids).order_by("id", "passages__start", "passages__end")
    for pk, article, start, end, *finding in rows.values_list(
        *("id", "article", "passages__start", "passages__end"),
        *("vote", "decision", "group__slug", "category__slug", "in_title"),
    ):
        if pk not in findings:
            findings[pk] = PlainFinding._make([*finding, []])
            labels[article].findings.append(findings[pk])
        if start is not None:
            findings[pk].passages.append(Span(start, end))
    return labels


def listed(ids: Iterable[int]) -> RawSQL:
    """For `__in`. The ORM takes longer to prepare each id than the database to look it up."""
    return RawSQL(",".join(f"{pk:d}" for pk in ids) or "NULL", ())  # noqa: S611
