"""Records in the forms that Label Studio and doccano import."""

from collections.abc import Callable, Iterable, Iterator

from pydantic_core import to_json

from crawler.readers.coding import to_utf16
from crawler.readers.columns import CARRIED
from crawler.readers.label_studio import CODER, DECISION
from ml.text import Span
from monitor.exports.records import Row
from monitor.exports.streams import chunked, json_lines

PASSAGE = "passage"
"""The label of a passage that has no category."""


def label_studio_tasks(records: Iterable[Row]) -> Iterator[bytes]:
    """An annotation for each vote, and one for the decision, which is the ground truth."""
    return chunked(_json_list(map(_task, _readable(records))))


def doccano_examples(records: Iterable[Row]) -> Iterator[bytes]:
    """doccano takes one set of labels for a text, so the votes also travel beside it."""
    return json_lines(map(_example, _readable(records)))


FORMATS: dict[str, tuple[str, str, Callable[[Iterable[Row]], Iterator[bytes]]]] = {
    "label-studio": ("Label Studio", "json", label_studio_tasks),
    "doccano": ("doccano", "jsonl", doccano_examples),
}


def _readable(records: Iterable[Row]) -> Iterator[Row]:
    return (record for record in records if record["text"].strip())


def _json_list(values: Iterable[Row]) -> Iterator[bytes]:
    yield b"["
    for number, value in enumerate(values):
        yield (b",\n" if number else b"\n") + to_json(value)
    yield b"\n]\n"


def _data(record: Row) -> Row:
    """Every key, and never null: doccano would make that NaN, which its database refuses."""
    return {key: "" if record.get(key) is None else record[key] for key in ("text", *CARRIED)}


def _label(ballot: bool | str) -> str:
    if isinstance(ballot, str):
        return ballot
    return "hateful" if ballot else "not_hateful"


def _decision(record: Row) -> str | None:
    if record["hateful"] is None:
        return "unreadable" if record["unreadable"] else None
    return _label(record["hateful"])


def _passages(record: Row) -> tuple[list[tuple[Span, Row]], list[Span]]:
    """Those of the decision's findings, and the others that someone marked."""
    found = [(Span(**span), f) for f in record["findings"] for span in f["passages"]]
    taken = {span for span, _ in found}
    return found, [span for given in record["spans"] if (span := Span(**given)) not in taken]


def _task(record: Row) -> Row:
    found, others = _passages(record)
    annotations: list[Row] = [
        _annotation([_verdict(f"{CODER}{position}", _label(ballot))])
        for position, ballot in enumerate(record["votes"], start=1)
        if ballot is not None
    ]
    unclaimed = [*_regions(record["text"], [(span, {}) for span in others], f"{CODER}any")]
    if decision := _decision(record):
        result = [_verdict(DECISION, decision), *_regions(record["text"], found, "finding")]
        annotations.append(_annotation(result, is_decision=True))
    else:
        unclaimed += _regions(record["text"], found, "finding")
    if unclaimed:
        annotations.append(_annotation(unclaimed))
    groups = {*record["groups"], *(finding["group"] for finding in record["findings"])} - {None}
    choices = [{"value": group} for group in sorted(groups)]
    return {"data": _data(record) | {"groups": choices}, "annotations": annotations}


def _annotation(result: list[Row], *, is_decision: bool = False) -> Row:
    """Label Studio takes an imported annotation for the ground truth, unless it says otherwise."""
    return {"result": result, "ground_truth": is_decision}


def _verdict(name: str, label: str) -> Row:
    return _result(name, "verdict", "choices", {"choices": [label]})


def _regions(text: str, passages: list[tuple[Span, Row]], prefix: str) -> Iterator[Row]:
    for number, ((start, end), finding) in enumerate(passages, start=1):
        name, at = f"{prefix}-{number}", {"start": start, "end": end, "text": text[start:end]}
        labels = [finding.get("category") or PASSAGE]
        yield _result(name, "category", "labels", at | {"labels": labels})
        if group := finding.get("group"):
            yield _result(name, "group", "choices", at | {"choices": [group]})


def _result(name: str, question: str, kind: str, value: Row) -> Row:
    return {"id": name, "from_name": question, "to_name": "text", "type": kind, "value": value}


def _example(record: Row) -> Row:
    found, others = _passages(record)
    labelled = [
        *((span, " / ".join(filter(None, [f["group"], f["category"]]))) for span, f in found),
        *((span, "") for span in others),
    ]
    voted = sorted({_label(ballot) for ballot in record["votes"] if ballot is not None})
    return {
        **_data(record),
        "hateful": "" if record["hateful"] is None else record["hateful"],
        "votes": record["votes"],
        "cats": voted if record["hateful"] is None else [_label(record["hateful"])],
        "entities": [
            [*(to_utf16(record["text"], offset) for offset in span), label or PASSAGE]
            for span, label in sorted(labelled)
        ],
    }
