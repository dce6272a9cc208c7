"""Importing what is dropped into a watched folder."""

from contextlib import suppress

from crawler.inbox import Drop, deliveries, watched_folder
from crawler.journal import Journal
from crawler.models import Article, Crawl, DroppedFile, Source
from crawler.problems import Problem
from ml.messages import Progress, UserError
from ml.text import replace_surrogates
from monitor.intake.importing import Importer
from monitor.intake.models import Entry, Upload
from monitor.intake.schedule import source_of_job, summary


def read_folder(progress: Progress, *, source_id: int) -> dict[str, object]:
    return summary(take_in_folder(source_of_job(source_id), progress))


def take_in_folder(source: Source, progress: Progress) -> Crawl:
    """Each delivery is an import of its own, with its report, and can be undone."""
    journal = Journal(source)
    journal.crawl.save()
    try:
        for drops in deliveries(source):
            _import(drops, journal, progress)
            journal.crawl.save()
        _forget_removed_failures(source)
    except UserError as error:
        journal.fail(Crawl.Fault.UNREACHABLE, error)
    if journal.crawl.failed and not (journal.crawl.read or journal.crawl.fault):
        in_vain = UserError("None of its new files gave an article.")
        journal.fail(Crawl.Fault.RUBBISH, in_vain, with_cause=True)
    journal.finish()
    return journal.crawl


def _forget_removed_failures(source: Source) -> None:
    """The others are remembered, or a share that is away for an hour would be read all over."""
    folder = watched_folder(source.folder)
    for file in source.files.exclude(failure=[]):
        # A name that is not UTF-8 was stored mended, and so can't be looked up.
        if "\ufffd" not in file.name and not (folder / file.name).exists():
            file.delete()


def _import(drops: list[Drop], journal: Journal, progress: Progress) -> None:
    importer, crawl = Importer(progress=progress), journal.crawl
    with suppress(UserError):  # the import's report has each fault
        importer.read([drop.path for drop in drops])
    upload = importer.upload
    if upload.id is None:
        return  # a file went away just now; the next look takes the others
    new = upload.entries.filter(outcome__in=Entry.NEW).values("article")
    Article.objects.filter(id__in=new).update(source=crawl.source)
    crawl.added += upload.added
    failures = _failures(upload, journal)
    for drop in drops:
        failure = failures.get(replace_surrogates(drop.path.name))
        crawl.failed += failure is not None
        crawl.read += failure is None
        state: dict[str, object] = {"stamp": drop.stamp, "failure": failure or []}
        DroppedFile.objects.update_or_create(state, source=crawl.source, name=drop.name)


def _failures(upload: Upload, journal: Journal) -> dict[str, Problem]:
    """Report every rejected row, and give the first fault of each file that had no good one."""
    failures: dict[str, Problem] = {}
    for entry in upload.entries.filter(outcome=Entry.Outcome.REJECTED).iterator():
        error = UserError(entry.template, **entry.values or {})
        journal.report(error, entry.place)
        failures.setdefault(_outermost(entry.file), Problem.of(error))
    loaded = upload.entries.exclude(article=None).order_by().values_list("file", flat=True)
    good = set(map(_outermost, loaded.distinct()))
    return {name: problem for name, problem in failures.items() if name not in good}


def _outermost(file: str) -> str:
    """The dropped zip, of a file inside one."""
    return file.partition("/")[0]
