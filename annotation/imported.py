"""Labels that came with the articles."""

from collections.abc import Sequence

from annotation.decisions import close
from annotation.findings import Marked, store_findings
from annotation.models import HATEFUL_OR_NOT, Decision, Finding, QueueItem, Verdict, Vote
from crawler.ingest import Stored, replace_text, stored_span
from crawler.models import Article
from ml import records
from ml.text import normalize

_VERDICTS = {hateful: verdict for verdict, hateful in HATEFUL_OR_NOT.items()}


def store_labels(batch: Sequence[Stored]) -> list[Stored]:
    """Store votes, decisions and findings. Return the repeats whose label contradicts ours.

    A repeat brings its labels only to an article that has no vote or decision yet.
    """
    labelled = [stored for stored in batch if stored.record.has_labels]
    repeats = [stored.article for stored in labelled if not stored.is_new]
    decided = dict(
        Decision.objects.filter(article__in=repeats, current=True).values_list("article", "verdict")
    )
    judged = {*decided, *Vote.objects.filter(article__in=repeats).values_list("article", flat=True)}
    marked = set(Finding.objects.filter(article__in=repeats).values_list("article", flat=True))

    accepted, contradicting = [], []
    for stored in labelled:
        article, record = stored.article, stored.record
        verdict = None if record.hateful is None else _VERDICTS[record.hateful]
        if article.id in judged or (article.id in marked and not record.has_verdict):
            if verdict and verdict != decided.get(article.id):
                contradicting.append(stored)
            continue
        if not stored.is_new:
            _make_room(stored)
        accepted.append(stored)
        marked.add(article.id)
        if record.has_verdict:
            judged.add(article.id)
        if verdict:
            decided[article.id] = verdict
    _store(accepted)
    return contradicting


def _make_room(repeat: Stored) -> None:
    """Make the stored article what it would be, had the labels come with it."""
    article, record = repeat.article, repeat.record
    article.quarantined = False
    article.split = record.split or article.split
    article.save(update_fields=["quarantined", "split"])
    if record.passages and article.text != normalize(record.text):
        replace_text(article, record.text)


def _store(batch: Sequence[Stored]) -> None:
    Vote.objects.bulk_create(
        Vote(
            article=article,
            position=position,
            verdict=_VERDICTS[ballot] if isinstance(ballot, bool) else ballot,
            independent=True,
        )
        for article, record, _ in batch
        for position, ballot in enumerate(record.votes)
        if ballot is not None
    )
    decisions: dict[Article, Decision] = {
        article: Decision(
            article=article, verdict=_VERDICTS[record.hateful], origin=Decision.Origin.IMPORT
        )
        for article, record, _ in batch
        if record.hateful is not None
    }
    Decision.objects.bulk_create(decisions.values())
    store_findings(
        [m for stored in batch for m in _findings(stored, decisions.get(stored.article))]
    )

    judged = [article for article, record, _ in batch if record.has_verdict]
    QueueItem.objects.bulk_create(
        [
            QueueItem(article=a, reason=QueueItem.Reason.IMPORTED)
            for a in judged
            if a not in decisions
        ],
        ignore_conflicts=True,
    )
    close(judged)


def _findings(stored: Stored, decision: Decision | None) -> list[Marked]:
    article, record, _ = stored
    owner = decision if decision and decision.verdict == Verdict.HATEFUL else None
    found = [(owner, finding) for finding in record.findings]
    placed = {span for finding in record.findings for span in finding.passages}
    if loose := tuple(span for span in record.spans if span not in placed):
        # Beside findings that have passages, other spans are what someone else once marked.
        found.append((None if placed else owner, records.Finding(passages=loose)))
    return [
        Marked(
            article,
            whose,
            finding.model_copy(
                update={"passages": [stored_span(record, s) for s in finding.passages]}
            ),
        )
        for whose, finding in found
    ]
