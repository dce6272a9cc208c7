"""The kinds of job."""

from typing import NamedTuple

from ml.messages import gettext_noop

QUEUES = ("default", "crawl", "gpu")
"""Crawls and training can take days, so each has a queue of its own."""

LOW_PRIORITY = 10
"""The niceness of long work, at which the desk gets a core as soon as it wants one."""


class Kind(NamedTuple):
    function: str
    """It takes a `Progress` and the job's parameters, is safe to repeat, and returns counts."""
    title: str
    summary: str
    """Filled in from the counts, unless they hold a "summary" of their own."""
    queue: str = "default"
    niceness: int = LOW_PRIORITY
    has_curve: bool = False
    """The function also takes `watch`, to be called with each `CurvePoint`."""
    finishes_itself: bool = False
    """The function also takes `finish`, to be called with its result in its last transaction."""


KINDS = {
    "crawl": Kind(
        "monitor.intake.crawling.crawl_source",
        gettext_noop("Crawl"),
        gettext_noop("New articles: %(added)s."),
        queue="crawl",
        niceness=0,  # it mostly waits, and a server that it keeps waiting hangs up
    ),
    "folder": Kind(
        "monitor.intake.watching.read_folder",
        gettext_noop("Read a watched folder"),
        gettext_noop("New articles: %(added)s."),
    ),
    "preview": Kind(
        "monitor.intake.crawling.preview_source",
        gettext_noop("Preview a source"),
        gettext_noop("Pages listed: %(listed)s. Nothing was stored."),
        niceness=0,
    ),
    "address": Kind(
        "monitor.intake.crawling.fetch_address",
        gettext_noop("Fetch an address"),
        gettext_noop("The article was added."),
        niceness=0,
    ),
    "import": Kind(
        "monitor.intake.uploads.import_upload",
        gettext_noop("Import"),
        gettext_noop("Added: %(added)s. Duplicates: %(duplicates)s. Rejected: %(rejected)s."),
    ),
    "undo_import": Kind(
        "monitor.intake.undoing.undo_upload",
        gettext_noop("Undo an import"),
        gettext_noop("The import is undone."),
    ),
    "reanalyse": Kind(
        "monitor.intake.reanalysis.reanalyse",
        gettext_noop("Search the archive again"),
        gettext_noop("Articles searched: %(articles)s."),
    ),
    "language_model": Kind(
        "crawler.quality.rebuild_language_model",
        gettext_noop("Build the OCR filter's language model"),
        gettext_noop("Clean articles read: %(articles)s."),
    ),
    "prelabel": Kind(
        "monitor.detection.prelabelling.prelabel_archive",
        gettext_noop("Pre-label"),
        gettext_noop("Articles scored: %(scored)s. Flagged: %(flagged)s."),
    ),
    "score": Kind(
        "monitor.api.scoring.score_for_caller",
        gettext_noop("Score texts for the API"),
        gettext_noop("Texts scored: %(scored)s."),
    ),
    "patterns": Kind(
        "monitor.dashboards.patterns.search_archive",
        gettext_noop("Find patterns for the dashboards"),
        gettext_noop("Articles searched: %(articles)s."),
    ),
    "alerts": Kind(
        "monitor.alerts.checking.check",
        gettext_noop("Check for alerts"),
        gettext_noop("Alerts: %(raised)s. Emails: %(mailed)s."),
    ),
    "train": Kind(
        "monitor.detection.training.retrain",
        gettext_noop("Retrain"),
        gettext_noop("Version %(version)s is trained."),
        queue="gpu",
        has_curve=True,
        finishes_itself=True,
    ),
}
