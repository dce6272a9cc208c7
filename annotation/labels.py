"""Reading back what people said of articles, for pages, exports and training."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from annotation.findings import as_value
from annotation.models import HATEFUL_OR_NOT, Decision, Finding, Vote
from crawler.models import Article
from ml import records
from ml.text import Span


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
    votes = Vote.objects.filter(article__in=labels, undone_at=None)
    for vote in votes.order_by("position"):
        labels[vote.article_id].votes.append(vote)
    decisions = Decision.objects.filter(article__in=labels).select_related("reopening")
    for decision in decisions.order_by("id"):
        labels[decision.article_id].decisions.append(decision)
    findings = Finding.objects.filter(article__in=labels, vote__undone_at=None).order_by("id")
    for finding in findings.select_related("group", "category").prefetch_related("passages"):
        labels[finding.article_id].findings.append(finding)
    return labels
