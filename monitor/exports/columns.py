"""A record as one row of a table. A column named like a key of the record is read back as it."""

from collections.abc import Iterable, Iterator
from datetime import date

from pydantic_core import to_json

from monitor.exports.records import Entry, Row

_PRINTED = ("outlet", "scope", "city", "type", "author", "page", "title")
_KEPT = ("url", "language", "split", "cluster", "quarantined", "awaits_vote", "withheld")
_AS_JSON = ("votes", "findings", "spans")
HEADER = (
    *("mercek_id", "id", "date", *_PRINTED, "named_groups", "hateful", "unreadable"),
    *("confirmed_groups", "confirmed_categories", "confirmed_passages"),
    *("model_flagged", "model_score", "model_groups", "ocr_status"),
    *(*_KEPT, *_AS_JSON, "original_text", "text"),
)


def table_rows(entries: Iterable[Entry]) -> Iterator[list[object]]:
    for number, record, _labels in entries:
        yield [
            number,
            record["id"],
            record["date"] and date.fromisoformat(record["date"]),
            *[record[key] for key in _PRINTED],
            ", ".join(record["groups"]),
            record["hateful"],
            record["unreadable"],
            *_confirmed(record),
            *_predicted(record["prediction"]),
            record["ocr"]["status"],
            *[record[key] for key in _KEPT],
            *[to_json(record[key]).decode() if record[key] else None for key in _AS_JSON],
            record.get("original_text"),
            record["text"],
        ]


def _confirmed(record: Row) -> list[str | None]:
    if not record["hateful"]:
        return [None] * 3
    findings = record["findings"]
    spans = sorted({(span["start"], span["end"]) for f in findings for span in f["passages"]})
    return [
        _distinct(finding["group"] for finding in findings),
        _distinct(finding["category"] for finding in findings),
        "\n".join(record["text"][start:end] for start, end in spans),
    ]


def _predicted(prediction: Row | None) -> list[object]:
    if prediction is None:
        return [None] * 3
    flagged = _distinct(group["group"] for group in prediction["groups"] if group["flagged"])
    return [prediction["hateful"], prediction["score"], flagged]


def _distinct(slugs: Iterable[str | None]) -> str:
    return ", ".join(dict.fromkeys(filter(None, slugs)))
