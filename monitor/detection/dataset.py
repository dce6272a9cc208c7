"""The decided articles, as records to train and test on."""

from django.db.models import Count, Exists, Max, OuterRef, Q, QuerySet

from annotation.labels import labels_of
from annotation.models import HATEFUL_OR_NOT, Decision, Verdict
from crawler.batches import in_batches
from crawler.models import Article, Split
from ml.classifiers import MIN_PER_CLASS
from ml.messages import UserError
from ml.records import Record
from monitor.detection.heldout import held_out_stories


def decisions() -> QuerySet[Decision]:
    """Those that a model can learn from."""
    return Decision.objects.filter(current=True, verdict__in=HATEFUL_OR_NOT)


def last_decision() -> int:
    return int(Decision.objects.aggregate(last=Max("id", default=0))["last"])


def decided_counts() -> dict[str, int]:
    """How many hateful and how many harmless articles there are to learn from."""
    counts = dict(decisions().values_list("verdict").annotate(Count("id")))
    return {verdict: counts.get(verdict, 0) for verdict in HATEFUL_OR_NOT}


def decided_in(split: str) -> QuerySet[Article]:
    """Triage's stories are all in test. One that imports put in two splits is in the later one."""
    decided = Article.objects.filter(Exists(decisions().filter(article=OuterRef("id"))))
    if split == Split.TEST:
        return decided.filter(Q(split=split) | held_out_stories())
    later = Split.values[Split.values.index(split) + 1 :]
    copies = decided.filter(cluster=OuterRef("cluster"), split__in=later)
    return decided.filter(~Exists(copies), ~held_out_stories(), split=split)


def shortage() -> UserError | None:
    """How many more labels training needs, if it needs any."""
    learnable = decided_in(Split.TRAIN)
    hateful, harmless = (
        MIN_PER_CLASS
        - learnable.filter(id__in=decisions().filter(verdict=verdict).values("article"))
        .values("id")[:MIN_PER_CLASS]
        .count()
        for verdict in (Verdict.HATEFUL, Verdict.NOT_HATEFUL)
    )
    if not hateful and not harmless:
        return None
    return UserError(
        "Training needs at least %(needed)s articles of each kind to learn from: %(hateful)s more "
        "hateful and %(harmless)s more not hateful. Label more articles first; some are kept "
        "back for testing.",
        needed=MIN_PER_CLASS,
        hateful=hateful,
        harmless=harmless,
    )


def decided_records() -> dict[str, list[Record]]:
    """Records by split. The id of each is its article's."""
    splits: dict[str, list[Record]] = {split: [] for split in Split.values}
    for split, records in splits.items():
        for batch in in_batches(decided_in(split).only("title", "text")):
            labels = labels_of(batch)
            records += [
                Record.model_construct(
                    id=article.id,
                    title=article.title,
                    text=article.text,
                    hateful=labels[article.id].hateful,
                    findings=tuple(labels[article.id].decided_findings),
                )
                for article in batch
                if labels[article.id].hateful is not None  # or its vote was undone just now
            ]
    return splits
