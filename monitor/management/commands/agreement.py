import json
from argparse import ArgumentParser
from datetime import date
from typing import Any

from annotation.agreement import Agreement, Scope, agreement
from annotation.breakdowns import BREAKDOWNS
from monitor.management.base import MercekCommand


class Command(MercekCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="print the figures as JSON")
        parser.add_argument("--by", choices=BREAKDOWNS, help="add the figures for each of these")
        parser.add_argument("--source", choices=["blind", "imported"], help="count only such votes")
        for bound in ("since", "until"):
            parser.add_argument(
                f"--{bound}", type=day, metavar="YYYY-MM-DD", help="the day of the second vote"
            )

    def handle(self, **options: Any) -> None:
        pairs = Scope(options["source"] or "", options["since"], options["until"]).pairs()
        overall = agreement(pairs)
        rows = BREAKDOWNS[options["by"]].rows(pairs) if options["by"] else []
        if options["json"]:
            parts = [{"key": r.key, "name": r.label, **_record(r.agreement)} for r in rows]
            by = {"rows": parts} if options["by"] else {}
            self.stdout.write(json.dumps(_record(overall) | by, ensure_ascii=False))
        else:
            sections = [("Overall", overall), *((row.label, row.agreement) for row in rows)]
            self.stdout.write("\n\n".join(_lines(name, result) for name, result in sections))


def day(text: str) -> date:
    """argparse names the function in its complaint."""
    return date.fromisoformat(text)


def _record(result: Agreement) -> dict[str, object]:
    estimates = {key: figure.estimate for key, figure in result.figures.items()}
    return {
        "n": result.table.n,
        **{key: estimate.value if estimate else None for key, estimate in estimates.items()},
        "intervals": {key: [e.low, e.high] for key, e in estimates.items() if e},
        "undefined": {key: f.why_undefined for key, f in result.figures.items() if not f.estimate},
        "table": result.table._asdict(),
        "left_out": result.left_out,
    }


def _lines(name: str, result: Agreement) -> str:
    lines = [f"{name}: {result.table.n:,} articles"]
    for coefficient, e, why_undefined in result.figures.values():
        value = f"{e.value:.4f} (95% interval {e.low:.3f} to {e.high:.3f})" if e else why_undefined
        lines.append(f"  {coefficient.name!s:22}{value}")
    return "\n".join(lines)
