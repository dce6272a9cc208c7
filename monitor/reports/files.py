"""A report as a file of its own."""

from collections.abc import Callable
from pathlib import Path

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.utils import translation

from monitor.reports.document import Document
from monitor.reports.models import Report

_STYLES = (
    "styles/tokens.css",
    "styles/page.css",
    "styles/tables.css",
    "dashboards/figures.css",
    "reports/report.css",
)


def word(document: Document) -> bytes:
    from monitor.reports.word import word_file  # its libraries would slow every command's start

    return word_file(document)


def web_page(document: Document) -> bytes:
    """The printable page with its styles and charts inside, to be opened with no server."""
    context = {
        "document": document,
        "styles": "\n".join(map(_static, _STYLES)),
        "library": _static("vendor/chart.umd.min.js"),
        "settings": _static("dashboards/charts.js"),
    }
    with translation.override(document.language):
        return render_to_string("reports/alone.html", context).encode()


def data(document: Document) -> bytes:
    return document.model_dump_json(indent=2).encode() + b"\n"


WRITERS: dict[str, Callable[[Document], bytes]] = {"docx": word, "html": web_page, "json": data}


def file_stem(report: Report, language: str) -> str:
    draft = [] if report.published_at else ["draft"]
    return "-".join(["mercek", str(report.since), str(report.until), language, *draft])


def _static(name: str) -> str:
    return Path(str(finders.find(name))).read_text("utf-8")
