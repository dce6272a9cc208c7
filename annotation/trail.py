"""Who decided, changed, reopened or said what about an article, in order."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from annotation.labels import Labels
from annotation.models import Comment, Decision, Finding, Reopening
from ml.text import Span


class Marking(NamedTuple):
    """One passage of a finding, which is the unit that an analyst adds or removes."""

    group: str
    category: str
    in_title: bool
    passage: Span | None


class Change(NamedTuple):
    decision: Decision
    before: Decision | None
    added: list[Marking]
    removed: list[Marking]


class Event(NamedTuple):
    at: datetime
    change: Change | None = None
    reopening: Reopening | None = None
    comment: Comment | None = None


def trail(labels: Labels, comments: Iterable[Comment]) -> list[Event]:
    events = []
    before: Decision | None = None
    old: list[Marking] = []
    for decision in labels.decisions:
        new = _markings(labels.findings_of(decision))
        added, removed = [m for m in new if m not in old], [m for m in old if m not in new]
        events.append(Event(decision.decided_at, Change(decision, before, added, removed)))
        if reopening := getattr(decision, "reopening", None):
            events.append(Event(reopening.reopened_at, reopening=reopening))
        before, old = decision, new
    events += [Event(comment.written_at, comment=comment) for comment in comments]
    if len(events) == 1 and labels.decision and labels.decision.analyst_id is None:
        return []  # the decision itself says all
    return sorted(events, key=lambda event: event.at)


def _markings(findings: list[Finding]) -> list[Marking]:
    markings = []
    for finding in findings:
        names = str(finding.group or ""), str(finding.category or "")
        passages = [Span(passage.start, passage.end) for passage in finding.passages.all()]
        if finding.in_title or not passages:
            markings.append(Marking(*names, finding.in_title, None))
        markings += [Marking(*names, False, passage) for passage in passages]
    return markings
