"""The decided articles, as records to train and test on."""

from django.db.models import Count, QuerySet

from annotation.labels import labels_of
from annotation.models import HATEFUL_OR_NOT, Verdict
from crawler.batches import in_batches
from crawler.models import Article, Split
from ml.records import Record


def _decided() -> QuerySet[Article]:
    return Article.objects.filter(decisions__current=True, decisions__verdict__in=HATEFUL_OR_NOT)


def decided_counts() -> dict[str, int]:
    """How many hateful and how many harmless articles there are to learn from."""
    counts = dict(_decided().values_list("decisions__verdict").annotate(Count("id")))
    return {verdict: counts.get(verdict, 0) for verdict in (Verdict.HATEFUL, Verdict.NOT_HATEFUL)}


def decided_records() -> dict[str, list[Record]]:
    """Records by split. A story that imported splits put in two stays only in the later one."""
    splits: dict[str, list[Record]] = {}
    held_out: set[str] = set()
    for split in (Split.TEST, Split.DEV, Split.TRAIN):
        splits[split], clusters = [], set[str]()
        for batch in in_batches(_decided().filter(split=split).only("title", "text", "cluster")):
            labels = labels_of(batch)
            clusters.update(article.cluster for article in batch)
            splits[split] += [
                Record.model_construct(
                    title=article.title,
                    text=article.text,
                    hateful=labels[article.id].hateful,
                    findings=tuple(labels[article.id].decided_findings),
                )
                for article in batch
                if article.cluster not in held_out
            ]
        held_out |= clusters
    return splits
