"""Labels that came with the articles."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from annotation.decisions import close, sealed_among
from annotation.findings import Marked, store_findings
from annotation.labels import Labels, labels_of
from annotation.models import HATEFUL_OR_NOT, Decision, QueueItem, Verdict, Vote
from annotation.queue import await_second_reading
from crawler.ingest import Stored
from crawler.models import Article
from crawler.passages import PassageFinder
from crawler.records import Incoming
from ml import records
from ml.text import Span

_VERDICTS = {hateful: verdict for verdict, hateful in HATEFUL_OR_NOT.items()}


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
    all_found: bool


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


def _store(batch: Sequence[Stored]) -> list[NotTaken]:
    repeats = [stored.article for stored in batch if not stored.is_new]
    known = labels_of(repeats)
    Article.objects.filter(id__in=known, quarantined=True).update(quarantined=False)
    voted = set(Vote.objects.filter(article__in=repeats).values_list("article", flat=True))
    sealed = sealed_among(repeats) & voted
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
            not_taken.append(NotTaken(record, "its earlier votes and decision stay"))
            continue
        if new.has_verdict:
            verdicts.append(stored._replace(record=new))
        placed = _place(stored)
        if not labels.findings:
            marked.append((article, placed))
        elif _adds_to(placed.own + placed.aside, labels):
            not_taken.append(NotTaken(record, "its earlier findings stay"))
        if not placed.all_found:
            not_taken.append(NotTaken(record, "a passage is not in its stored text"))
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
    named = sum(bool(finding.group or finding.category) for finding in findings)
    return not spans <= set(labels.spans) or named > len(labels.findings)


def _place(stored: Stored) -> _Placed:
    article, record, _ = stored
    finder = PassageFinder(record.text, article.text)
    moved = {span: finder.find(span) for span in record.passages}
    in_findings = {span for finding in record.findings for span in finding.passages}

    def carried(spans: Iterable[Span]) -> tuple[Span, ...]:
        return tuple(filter(None, map(moved.get, spans)))

    findings = [f.model_copy(update={"passages": carried(f.passages)}) for f in record.findings]
    spans = carried(span for span in record.spans if span not in in_findings)
    loose = [records.Finding(passages=spans)] if spans else []
    own, aside = (findings, loose) if in_findings else (findings + loose, [])
    return _Placed(own, aside, all(moved.values()))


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
    store_findings(
        [
            Marked(article, owner, finding)
            for article, placed in marked
            for owner, findings in ((decisions.get(article.id), placed.own), (None, placed.aside))
            for finding in findings
        ]
    )
