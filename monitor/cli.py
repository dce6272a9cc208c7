"""The `mercek` command."""

import os
import sys
from importlib import import_module
from importlib.metadata import version

import django
from django.conf import settings
from django.core.management import execute_from_command_line, get_commands
from django.db import DatabaseError

from ml.console import run
from ml.messages import UserError
from monitor.home import make_home

COMMANDS = {
    "demo": "Try Mercek on invented articles, apart from any real data.",
    "serve": "Run the site, its workers and its scheduler.",
    "crawl": "Fetch what is new in the sources.",
    "import_articles": "Read articles and labels from tables, OCR files, scans, pages and records.",
    "export_articles": "Write articles and their labels as JSON Lines, Excel, CSV and more.",
    "search": "Write the articles that match a query as JSON Lines.",
    "reindex": "Build the search index afresh from the articles.",
    "train": "Train a model on the decided articles.",
    "prelabel": "Score the undecided articles with the active model.",
    "report": "Write the periodic report, as a Word file or a printable page.",
    "agreement": "Print Cohen's kappa between first and second coders.",
}


def main() -> int:
    os.umask(0o077)  # the data folder may have been there before, open to all
    return run(_dispatch)


def _dispatch() -> None:
    name = sys.argv[1] if len(sys.argv) > 1 else "help"
    if name in ("help", "--help", "-h") and len(sys.argv) <= 2:
        print("Usage: mercek COMMAND [--help]\n")
        print(*(f"  {command:<17}{purpose}" for command, purpose in COMMANDS.items()), sep="\n")
        print("\nDjango's own commands, such as changepassword and shell, work too.")
        return
    if name in ("version", "--version"):
        print(version("mercek"))
        return
    if name == "demo":
        _enter_demo()
    os.environ["DJANGO_SETTINGS_MODULE"] = "monitor.settings"
    # Django would answer a fault in the settings with a traceback.
    import_module("monitor.settings")
    django.setup()
    if name != "help" and name not in get_commands():
        raise UserError("There is no command %(name)s. `mercek --help` lists them.", name=name)
    try:
        execute_from_command_line(["mercek", *sys.argv[1:]])
    except DatabaseError as error:
        raise UserError(
            "The database in %(folder)s failed (%(cause)s). Check MERCEK_HOME and the disk.",
            folder=settings.MERCEK_HOME,
            cause=error,
        ) from None


def _enter_demo() -> None:
    """Settings are read once, and the workers inherit these."""
    home = make_home()
    os.environ.pop("MERCEK_URL", None)
    os.environ.pop("DATABASE_URL", None)
    os.environ.update(
        MERCEK_HOME=str(home / "demo"), MERCEK_DEMO="1", MERCEK_CRAWL_HOSTS="127.0.0.1"
    )
