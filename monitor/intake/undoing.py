"""Undoing an import, so that the archive is as if it had never run."""

from collections.abc import Iterable, Sequence
from functools import partial

from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from annotation import retraction
from annotation.imported import store_again
from annotation.queue import enqueue
from crawler.batches import BATCH_SIZE
from crawler.ingest import remove
from crawler.models import Article, Outlet, Scan
from ml.messages import Progress, UserError, gettext_noop, no_progress
from monitor.intake.models import Entry, Upload
from monitor.intake.uploads import discard_files
from monitor.jobs import board
from monitor.jobs.models import Job

_STANDING = Entry.objects.exclude(upload__state__in=Upload.WITHDRAWN)


def obstacles(upload: Upload) -> QuerySet[Entry]:
    """Its rows whose articles people have worked on since. It can be undone if there are none."""
    entries = upload.entries.exclude(article=None)
    worked_on = retraction.worked_on(retraction.Watermark(*upload.labels_before), "article")
    added = Q(outcome__in=Entry.NEW)
    return entries.filter(
        ((added | Q(labels__isnull=False)) & worked_on)
        | (added & retraction.commented_on("article"))
    )


def undo(upload: Upload, by: int | None) -> None:
    """Stop it if it runs. A small one is undone at once, and a large one by a job."""
    with transaction.atomic():
        upload = Upload.objects.select_for_update().get(id=upload.id)
        if upload.state in Upload.WITHDRAWN and not upload.is_stopped:
            return
        if upload.state != Upload.State.UNDOING and obstacles(upload).exists():
            raise UserError(
                "People have worked on articles of this import, so it can no longer be undone."
            )
        board.cancel(Job.objects.filter(id=upload.job_id or 0))
        upload.state, upload.undone_by_id, upload.job = Upload.State.UNDOING, by, None
        upload.touched_at = timezone.now()
        if upload.loaded > BATCH_SIZE:
            subject = ", ".join(upload.files)[:200]
            upload.job = board.post("undo_import", subject=subject, by=by, upload=upload.id)
        upload.save()
    if not upload.job:
        undo_upload(no_progress, upload=upload.id)


def undo_upload(progress: Progress, *, upload: int) -> dict[str, object]:
    """The job. Each batch is undone whole, and undoing it twice changes nothing."""
    stored = Upload.objects.get(id=upload)
    entries = stored.entries.exclude(article=None).order_by("id")
    total, done, last = entries.count(), 0, 0
    while batch := list(entries.filter(id__gt=last)[:BATCH_SIZE]):
        _undo(stored, batch)
        done, last = done + len(batch), batch[-1].id
        progress(gettext_noop("Undoing the import"), done, total)
    with transaction.atomic():
        if entries.filter(labels__isnull=False).exists():
            board.post("prelabel")  # what is undecided again needs a score, and its turn in triage
        stored.questions.delete()
        Upload.objects.filter(id=upload).update(
            state=Upload.State.UNDONE, touched_at=timezone.now()
        )
    discard_files(stored)
    return {}


@transaction.atomic
def _undo(upload: Upload, batch: Sequence[Entry]) -> None:
    since = retraction.Watermark(*upload.labels_before)
    articles = Article.objects.filter(id__in=_articles(batch))
    here = {"article": OuterRef("pk")}
    # An article is the imports' to remove if one of them added it and none that stands has it.
    unwanted = articles.filter(
        Exists(Entry.objects.filter(outcome__in=Entry.NEW, **here)),
        ~Exists(_STANDING.filter(**here)),
        # Someone may have voted since the undo was allowed.
        ~retraction.worked_on(retraction.Watermark(), "pk"),
        ~retraction.commented_on("pk"),
    )
    gone = list(unwanted.only("outlet", "scan"))
    retraction.release(ids := [article.id for article in gone])
    remove(ids)
    _remove_unused_outlets({a.outlet_id for a in gone if a.outlet_id}, upload.outlets_before)
    _remove_unused_scans({a.scan_id for a in gone if a.scan_id})

    labelled = articles.filter(id__in=_articles(entry for entry in batch if entry.labels))
    _relabel(labelled.exclude(retraction.worked_on(since, "pk")).in_bulk(), since)
    _restore_splits(_articles(entry for entry in batch if entry.split) - {*ids})


def _articles(entries: Iterable[Entry]) -> set[int]:
    return {entry.article_id for entry in entries if entry.article_id}


def _remove_unused_outlets(ids: set[int], newer_than: int) -> None:
    """A wrong column can make thousands. One that a source or a spelling refers to stays."""
    outlets = Outlet.objects.filter(id__in=ids, id__gt=newer_than)
    for link in Outlet._meta.related_objects:
        users = link.field.model._default_manager.filter(**{link.field.name: OuterRef("pk")})
        outlets = outlets.exclude(Exists(users))
    outlets.delete()


def _remove_unused_scans(ids: set[int]) -> None:
    unused = Scan.objects.filter(id__in=ids, articles=None)
    for name in unused.values_list("file", flat=True):
        transaction.on_commit(partial(default_storage.delete, name))
    unused.delete()


def _relabel(articles: dict[int, Article], since: retraction.Watermark) -> None:
    """Take back all that was imported since, and let the imports that stand bring theirs again."""
    retraction.retract(list(articles), since)
    others = _STANDING.filter(article__in=articles).values_list("article", "labels")
    store_again((articles[pk], labels) for pk, labels in others if labels)
    enqueue(list(articles.values()))


def _restore_splits(articles: set[int]) -> None:
    """The last split that a standing import gives, or else the one from before them all."""
    moved = {"article__in": articles, "split__gt": ""}
    splits = dict(Entry.objects.filter(**moved).reverse().values_list("article", "earlier_split"))
    splits.update(_STANDING.filter(**moved).values_list("article", "split"))
    for split in set(splits.values()):
        Article.objects.filter(id__in=[pk for pk in splits if splits[pk] == split]).update(
            split=split
        )
