"""Labels that came with the articles."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from annotation.decisions import close, sealed_among
from annotation.findings import Marked, store_findings
from annotation.label_names import LabelNames
from annotation.labels import Labels, labels_of
from annotation.models import HATEFUL_OR_NOT, Decision, QueueItem, Verdict, Vote
from annotation.queue import await_second_reading
from crawler.ingest import Stored
from crawler.models import Article
from crawler.passages import PassageFinder
from crawler.readers.coding import Coded, Mark
from crawler.records import Incoming
from ml import records
from ml.messages import gettext_noop
from ml.text import Span

_VERDICTS = {hateful: verdict for verdict, hateful in HATEFUL_OR_NOT.items()}
_LABEL_FIELDS = {
    *("hateful", "unreadable", "votes", "awaits_vote"),
    *("findings", "spans", "marks", "decided_marks"),
}
_VERDICTS_STAY = gettext_noop(
    "this article is here already, and its earlier votes and decision stay"
)
_FINDINGS_STAY = gettext_noop("this article is here already, and its earlier findings stay")
_PASSAGE_LOST = gettext_noop(
    "this article is here already, and a passage is not in its stored text"
)


class NotTaken(NamedTuple):
    """Labels of a repeat that were not stored."""

    record: Incoming
    reason: str


class _Placed(NamedTuple):
    """A record's findings, with offsets into the stored text."""

    own: list[records.Finding]
    """They belong to its verdict, if that is hateful."""
    aside: list[records.Finding]
    """Bare spans beside findings that have passages are what someone else once marked."""
    of_votes: list[tuple[int, records.Finding]]
    """With the position of the vote that they belong to."""

    @property
    def findings(self) -> list[records.Finding]:
        return [*self.own, *self.aside, *(finding for _, finding in self.of_votes)]


def store_labels(batch: Sequence[Stored]) -> list[NotTaken]:
    """Store votes, decisions and findings. A repeat adds them only where there are none yet."""
    waiting = [stored for stored in batch if stored.record.has_labels]
    not_taken = []
    while waiting:
        # A batch may hold an article twice, and the second must meet the labels of the first.
        firsts = {stored.article.id: stored for stored in reversed(waiting)}
        not_taken += _store([s for s in waiting if firsts[s.article.id] is s])
        waiting = [s for s in waiting if firsts[s.article.id] is not s]
    return not_taken


def portable(stored: Stored) -> dict[str, Any]:
    """A record's labels as JSON, with offsets into the stored text."""
    record, _ = _moved(stored)
    return record.model_dump(mode="json", include=_LABEL_FIELDS, exclude_defaults=True)


def store_again(labelled: Iterable[tuple[Article, dict[str, Any]]]) -> None:
    """Offer what `portable` gave once more, as the repeats of their articles."""
    store_labels(
        [
            Stored(article, Coded(text=article.text, quarantined=True, **labels), is_new=False)
            for article, labels in labelled
        ]
    )


def _store(batch: Sequence[Stored]) -> list[NotTaken]:
    repeats = [stored.article for stored in batch if not stored.is_new]
    known = labels_of(repeats)
    Article.objects.filter(id__in=known, quarantined=True).update(quarantined=False)
    voted = set(Vote.objects.filter(article__in=repeats).values_list("article", flat=True))
    sealed = sealed_among(repeats) & voted
    names = LabelNames()
    verdicts, marked, not_taken = [], [], []
    for stored in batch:
        article, record, _ = stored
        article.quarantined = False
        labels = known.get(article.id, Labels())
        settled: dict[str, object] = {"votes": ()} if article.id in voted else {}
        if labels.decision or labels.was_reopened or article.id in sealed:
            settled |= {"hateful": None, "unreadable": False}
        new = record.model_copy(update=settled) if settled else record
        if settled and _contradicts(record, new, labels):
            not_taken.append(NotTaken(record, _VERDICTS_STAY))
            continue
        if new.has_verdict:
            verdicts.append(stored._replace(record=new))
        moved, all_found = _moved(stored)
        placed = _place(moved, names)
        if not labels.findings:
            marked.append((article, placed))
        elif _adds_to(placed.findings, labels):
            not_taken.append(NotTaken(record, _FINDINGS_STAY))
        if not all_found:
            not_taken.append(NotTaken(record, _PASSAGE_LOST))
    _store_verdicts(verdicts)
    _store_findings(marked)
    return not_taken


def _verdict(record: Incoming) -> str | None:
    if record.hateful is None:
        return Verdict.UNREADABLE if record.unreadable else None
    return _VERDICTS[record.hateful]


def _ballots(record: Incoming) -> dict[int, str]:
    return {
        position: _VERDICTS[ballot] if isinstance(ballot, bool) else ballot
        for position, ballot in enumerate(record.votes)
        if ballot is not None
    }


def _contradicts(record: Incoming, new: Incoming, labels: Labels) -> bool:
    """Whether the record says anything that is neither stored nor about to be."""
    decided = labels.decision.verdict if labels.decision else _verdict(new)
    votes = {vote.position: vote.verdict for vote in labels.votes} | _ballots(new)
    return _verdict(record) not in (None, decided) or not _ballots(record).items() <= votes.items()


def _adds_to(findings: list[records.Finding], labels: Labels) -> bool:
    spans = {span for finding in findings for span in finding.passages}
    named = {(f.group, f.category) for f in findings if f.group or f.category}
    return not spans <= set(labels.spans) or len(named) > len(labels.findings)


def _moved(stored: Stored) -> tuple[Incoming, bool]:
    """The record with its passages in the stored text, and whether all of them are there."""
    article, record, _ = stored
    finder = PassageFinder(record.text, article.text)
    moved = {span: finder.find(span) for span in record.passages}
    if all(span == found for span, found in moved.items()):
        return record, True

    def carried(spans: Iterable[Span]) -> tuple[Span, ...]:
        return tuple(filter(None, map(moved.get, spans)))

    def carry(mark: Mark) -> Mark:
        return mark._replace(span=mark.span and moved[mark.span])

    findings = (f.model_copy(update={"passages": carried(f.passages)}) for f in record.findings)
    update: dict[str, object] = {"findings": tuple(findings), "spans": carried(record.spans)}
    if isinstance(record, Coded):
        update["marks"] = tuple((position, carry(mark)) for position, mark in record.marks)
        update["decided_marks"] = tuple(map(carry, record.decided_marks))
    return record.model_copy(update=update), all(moved.values())


def _place(record: Incoming, names: LabelNames) -> _Placed:
    own, of_votes = list(record.findings), []
    has_marks = isinstance(record, Coded) and bool(record.marks or record.decided_marks)
    if isinstance(record, Coded):
        own += _without_a_voter(record, names)
        of_votes = [
            (position, finding)
            for position, mark in record.marks
            if position is not None and record.votes[position] is True
            for finding in names.findings(mark)
        ]
    taken = {span for f in (*own, *(f for _, f in of_votes)) for span in f.passages}
    spans = tuple(span for span in record.spans if span not in taken)
    loose = [records.Finding(passages=spans)] if spans else []
    return _Placed(own, loose, of_votes) if taken or has_marks else _Placed(own + loose, [], [])


def _without_a_voter(record: Coded, names: LabelNames) -> Iterator[records.Finding]:
    """The findings of the decision, and those that name something but came with no vote."""
    if record.hateful:
        for mark in record.decided_marks:
            yield from names.findings(mark)
    for position, mark in record.marks:
        if position is None and (mark.span or mark.in_title):
            yield from (f for f in names.findings(mark) if f.group or f.category)


def _store_verdicts(batch: Sequence[Stored]) -> None:
    Vote.objects.bulk_create(
        Vote(article=article, position=position, verdict=verdict, independent=True)
        for article, record, _ in batch
        for position, verdict in _ballots(record).items()
    )
    Decision.objects.bulk_create(
        Decision(article=article, verdict=verdict, origin=Decision.Origin.IMPORT)
        for article, record, _ in batch
        if (verdict := _verdict(record))
    )
    undecided = [stored for stored in batch if not _verdict(stored.record)]
    QueueItem.objects.bulk_create(
        [QueueItem(article=s.article, reason=QueueItem.Reason.IMPORTED) for s in undecided],
        ignore_conflicts=True,
    )
    half_read = {
        article: 1 - min(ballots)
        for article, record, _ in undecided
        if record.awaits_vote and list(ballots := _ballots(record)) in ([0], [1])
    }
    close([stored.article for stored in batch if stored.article not in half_read])
    for article, position in half_read.items():
        await_second_reading(article, position)


def _store_findings(marked: list[tuple[Article, _Placed]]) -> None:
    hateful = Decision.objects.filter(
        article__in=[article for article, placed in marked if placed.own],
        current=True,
        origin=Decision.Origin.IMPORT,
        verdict=Verdict.HATEFUL,
    )
    decisions = {decision.article_id: decision for decision in hateful}
    imported = Vote.objects.filter(
        article__in=[article for article, placed in marked if placed.of_votes], coder=None
    )
    votes = {(vote.article_id, vote.position): vote for vote in imported}
    rows = []
    for article, (own, aside, of_votes) in marked:
        rows += [Marked(article, decisions.get(article.id), finding) for finding in own]
        rows += [Marked(article, None, finding) for finding in aside]
        rows += [Marked(article, votes.get((article.id, at)), finding) for at, finding in of_votes]
    store_findings(rows)
