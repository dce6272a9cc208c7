"""Bringing the archive in line with a changed lexicon."""

from annotation.queue import enqueue
from crawler.batches import in_batches
from crawler.lexicon import current_lexicon
from crawler.models import Article
from crawler.naming import refresh_names
from ml.messages import Progress, gettext_noop
from monitor.detection.prelabelling import prelabel_archive


def reanalyse(progress: Progress) -> dict[str, object]:
    """Find the names again, queue what now names a group, and score the undecided again."""
    lexicon, total, done = current_lexicon(), Article.objects.count(), 0
    for batch in in_batches(Article.objects.defer("original_text")):
        progress(gettext_noop("Finding group names"), done, max(total, done))
        refresh_names(batch, lexicon)
        enqueue(batch)
        done += len(batch)
    prelabel_archive(progress, again=True)
    return {"articles": done}
