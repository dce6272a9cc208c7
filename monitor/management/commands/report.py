import re
from argparse import ArgumentParser, ArgumentTypeError
from datetime import date
from itertools import count
from pathlib import Path
from typing import Any

from ml.messages import UserError
from monitor.dashboards.periods import Period, months_around
from monitor.dashboards.sieve import Sieve
from monitor.management.base import MercekCommand
from monitor.reports import publishing
from monitor.reports.changes import changes_since
from monitor.reports.composing import confirmed_in
from monitor.reports.files import WRITERS, file_stem
from monitor.reports.forms import ReportForm
from monitor.reports.models import FILTERS, Report

_PERIOD = re.compile(r"([12]\d{3})(?:-?[Qq]([1-4])|-(0[1-9]|1[0-2]))?")
_CONTENTS = ("period", "since", "until", *FILTERS, "title", "introduction", "example")


class Command(MercekCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--period", type=period, help="2026, 2026-Q3 or 2026-07 (default: the last quarter)")
        add("--since", metavar="YYYY-MM-DD", help="its first day, with --until")
        add("--until", metavar="YYYY-MM-DD", help="its last day")
        add("--group", metavar="SLUG", help="only this target group, such as syrian")
        add("--category", metavar="SLUG", help="only this category, such as insult")
        add("--outlet", metavar="ID", help="only this outlet, by the number in its address")
        add("--scope", help="only national, regional or local outlets")
        add("--language", choices=publishing.LANGUAGES, default="tr", help="(default: tr)")
        add("--title", help="in that language")
        add("--introduction", help="in that language")
        add("--example", type=int, action="append", metavar="ID", help="quote this article")
        add("--publish", action="store_true", help="freeze it, and keep it in the app")
        add("--id", type=int, help="take this saved report in place of a new one")
        add("--changes", action="store_true", help="with --id: print what has changed since")
        add("--out", type=Path, metavar="FILE", help="a .docx, .html or .json file")

    def handle(self, **options: Any) -> None:
        language, out = options["language"], options["out"]
        report = _new(options) if options["id"] is None else _saved(options)
        if options["changes"]:
            self._print_changes(report, language)
            return
        if out and (out.suffix[1:].lower() not in WRITERS or not out.parent.is_dir()):
            raise UserError("Give --out a .docx, .html or .json file in a folder that exists.")
        if options["publish"]:
            if report.pk is None:
                report.save()
            publishing.publish(report, by=None)
            self.stderr.write(f"Published as report {report.id}.", style_func=str)
        out = out or _free_name(file_stem(report, language))
        out.write_bytes(WRITERS[out.suffix[1:].lower()](publishing.edition(report, language)))
        self.stdout.write(str(out))

    def _print_changes(self, report: Report, language: str) -> None:
        if not report.published_at:
            raise UserError("--changes needs the --id of a published report.")
        changes = changes_since(report, language)
        lines = [
            f"{c.table} / {c.row} / {c.column}: {c.published or '(none)'} -> {c.now or '(none)'}"
            for c in changes.figures
        ]
        lines += [f"Example changed: article {e.article}" for e in changes.examples]
        lines += [f"Confirmed since: article {pk}" for pk in changes.confirmed]
        lines += [f"No longer confirmed: article {pk}" for pk in changes.withdrawn]
        self.stdout.write("\n".join(lines) or "Nothing has changed.")


def period(text: str) -> Period:
    if not (match := _PERIOD.fullmatch(text)):
        raise ArgumentTypeError("write it as 2026, 2026-Q3 or 2026-07")
    year, quarter, month = match.groups()
    start = date(int(year), 3 * int(quarter) - 2 if quarter else int(month or 1), 1)
    return months_around(start, 3 if quarter else 1 if month else 12)


def _saved(options: dict[str, Any]) -> Report:
    if given := [name for name in _CONTENTS if options[name]]:
        raise UserError("A saved report keeps what it has. Leave out --%(name)s.", name=given[0])
    if report := Report.objects.filter(id=options["id"]).first():
        return report
    raise UserError("There is no report %(id)s. The Reports page lists them.", id=options["id"])


def _new(options: dict[str, Any]) -> Report:
    days = {name: options[name] for name in ("since", "until")}
    if any(days.values()) and (options["period"] or not all(days.values())):
        raise UserError("Give either --period, or both --since and --until.")
    if not any(days.values()):
        days = (options["period"] or publishing.usual_period())._asdict()
    words = {f"{name}_{options['language']}": options[name] for name in ("title", "introduction")}
    form = ReportForm({name: options[name] for name in FILTERS} | days | words)
    for name, errors in form.errors.items():
        option = name.partition("_")[0]
        raise UserError("Check --%(option)s: %(fault)s", option=option, fault=errors[0])
    report = form.instance
    report.examples = list(dict.fromkeys(options["example"] or []))
    publishing.check_examples(report, set(confirmed_in(report, Sieve())))
    return report


def _free_name(stem: str) -> Path:
    """An earlier file may have been edited since."""
    names = (Path(f"{stem}-{n}.docx" if n > 1 else f"{stem}.docx") for n in count(1))
    return next(name for name in names if not name.exists())
