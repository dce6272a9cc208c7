"""The data card of a research export: what it holds, whose labels they are, how far they agree."""

from collections import Counter, defaultdict
from importlib.metadata import version

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import timezone, translation
from pydantic_core import to_json

from annotation.agreement import Pair, agreement
from annotation.models import Category, QueueItem
from monitor.exports.records import Row

_LABELS = {True: "hateful", False: "not_hateful", None: "no_label"}


class Card:
    def __init__(self, selected: int) -> None:
        self.articles = 0
        self._selected = selected
        self._files: dict[str, Counter[str]] = defaultdict(Counter)
        self._counts: dict[str, Counter[str]] = defaultdict(Counter)
        self._distinct: dict[str, set[str]] = defaultdict(set)
        self._pairs: list[Pair] = []

    def add(self, part: str, record: Row, votes: list[Row], pair: Pair | None) -> None:
        self.articles += 1
        self._files[part][_LABELS[record["hateful"]]] += 1
        self._counts["decided_by"][record["decided_by"] or "nobody"] += 1
        self._counts["queued_for"][record["queued_for"] or "not_queued"] += 1
        self._counts["dates"]["dated" if record["date"] else "undated"] += 1
        for key in ("cluster", "outlet", "date"):
            self._distinct[key].update(filter(None, [record[key]]))
        for finding in record["findings"] if record["hateful"] else ():
            for key in ("group", "category"):
                self._counts[key][finding[key] or "unknown"] += 1
        for vote in votes:
            kind = "with_suggestion" if vote["saw_suggestion"] else "without_suggestion"
            self._counts["votes"][kind if vote["coder"] else "imported"] += 1
            self._distinct["coder"].update(filter(None, [vote["coder"]]))
        if pair:
            self._pairs.append(pair)

    def json(self) -> bytes:
        return to_json(self._facts(), indent=2)

    def markdown(self) -> str:
        with translation.override("en"):
            queued = self._counts["queued_for"]
            context = {
                **self._facts(),
                "categories": Category.objects.all(),
                "reasons": [(key, label, queued[key]) for key, label in QueueItem.Reason.choices],
            }
            return render_to_string("exports/data_card.md", context)

    def _facts(self) -> Row:
        def ranked(name: str) -> dict[str, int]:
            return dict(self._counts[name].most_common())

        return {
            "made_on": timezone.localdate().isoformat(),
            "mercek": version("mercek"),
            "demo": settings.MERCEK_DEMO,
            "selected": self._selected,
            "articles": self.articles,
            "stories": len(self._distinct["cluster"]),
            "outlets": len(self._distinct["outlet"]),
            "first_day": min(self._distinct["date"], default=None),
            "last_day": max(self._distinct["date"], default=None),
            "undated": self._counts["dates"]["undated"],
            "files": {
                f"{part}.jsonl": {label: counts[label] for label in _LABELS.values()}
                for part, counts in self._files.items()
            },
            "findings_by_group": ranked("group"),
            "findings_by_category": ranked("category"),
            "decided_by": ranked("decided_by"),
            "queued_for": ranked("queued_for"),
            "coders": len(self._distinct["coder"]),
            "votes": ranked("votes"),
            "agreement": {
                "blind": _figures([pair for pair in self._pairs if pair.is_blind]),
                "imported": _figures([pair for pair in self._pairs if not pair.is_blind]),
            },
        }


def _figures(pairs: list[Pair]) -> Row:
    found = agreement(pairs)
    return {
        "n": found.table.n,
        "left_out": found.left_out,
        "table": found.table._asdict(),
        "figures": {key: figure.estimate for key, figure in found.figures.items()},
    }
