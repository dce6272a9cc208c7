"""Label Studio's exports: JSON, with a task to an object, and JSON-MIN and CSV, which are flat."""

import re
from collections.abc import Callable, Hashable, Iterator, Mapping
from itertools import groupby
from typing import Any, NamedTuple, Self

from pydantic import AliasChoices, BaseModel, Field, ValidationError, model_validator

from crawler.readers.cells import literal
from crawler.readers.coding import Coders, Mark, Reading, from_utf16
from crawler.readers.columns import describes
from crawler.readers.json_objects import Item, Items
from crawler.readers.rows import Fault, Options, Place, Rows
from crawler.readers.validation import Remark
from crawler.readers.verdicts import verdict_of
from ml.messages import UserError, gettext_noop
from ml.text import Span

DECISION = "mercek-decision"
CODER = "mercek-coder-"
"""Label Studio gives imported annotations to whoever imports them, but keeps their results' ids."""

_BOOKKEEPING = {"annotation_id", "annotator", "created_at", "updated_at", "lead_time", "agreement"}
_LABEL_KINDS = ("labels", "hypertextlabels", "choices", "taxonomy")
_ADDRESS = re.compile(r"(?:/data/|\w+://)\S+")
_LAYOUT = re.compile(r"(?:\\[nr]|\s)+")
_REPLACED = gettext_noop(
    "a coder annotated this text more than once, and only their last annotation counts"
)


class _Result(BaseModel):
    id: Any = None
    from_name: str = "label"
    value: dict[str, Any] = {}


class _Annotation(BaseModel):
    completed_by: Any = None
    result: list[_Result] | None = None
    was_cancelled: bool | None = Field(
        None, validation_alias=AliasChoices("was_cancelled", "skipped")
    )
    ground_truth: bool | None = None
    updated_at: str | None = None

    @property
    def coder(self) -> str:
        for result in self.result or ():
            if str(result.id).startswith((CODER, DECISION)):
                return str(result.id)
        who = self.completed_by
        return str(who.get("id", who.get("email")) if isinstance(who, dict) else who)


class _Task(BaseModel):
    id: Any = None
    data: dict[str, Any]
    annotations: list[_Annotation] | None = Field(
        None, validation_alias=AliasChoices("annotations", "completions")
    )

    @model_validator(mode="after")
    def _tell_the_nameless_apart(self) -> Self:
        for number, annotation in enumerate(self.annotations or ()):
            if annotation.completed_by is None:
                annotation.completed_by = f"nameless {number}"
        return self

    def standing(self) -> list[_Annotation]:
        """Oldest first, so that a coder's later annotation replaces their earlier one."""
        kept = (annotation for annotation in self.annotations or () if not annotation.was_cancelled)
        return sorted(kept, key=lambda annotation: annotation.updated_at or "")

    def decisive(self) -> _Annotation | None:
        """The ground truth, unless several claim to be, as imported annotations do by default."""
        truths = [annotation for annotation in self.standing() if annotation.ground_truth]
        return truths[0] if len(truths) == 1 else None


class _Placed(NamedTuple):
    place: Place
    task: _Task


def is_task(fields: Mapping[str, Any]) -> bool:
    nested = isinstance(fields.get("data"), dict) and "text" not in fields
    return nested or {"annotation_id", "annotator"} <= fields.keys()


def read(items: Callable[[], Items], options: Options) -> Rows:
    """Coders stand in the order of their accounts, which takes a first pass through the items."""
    voters = {
        annotation.coder
        for placed in _tasks(items())
        if isinstance(placed, _Placed)
        for annotation in placed.task.standing()
        if verdict_of(_choices(annotation)) is not None
    }
    order = sorted(voters - {DECISION}, key=lambda c: (not c.startswith(CODER), len(c), c))
    coders = Coders(order, options)
    for placed in _tasks(items()):
        if isinstance(placed, Fault):
            yield placed
            continue
        place, task = placed
        fields = {"id": task.id} | coders.describe(task.data)
        if _ADDRESS.fullmatch(fields["text"]):
            error = UserError("this task has only the address of its text; import the text itself")
            yield Fault(place, error)
            continue
        readings: dict[Hashable, Reading] = {}
        decision, decisive = None, task.decisive()
        for annotation in task.standing():
            reading = _reading(annotation, fields["text"], fields.get("title", ""))
            if annotation.coder in readings:
                yield Fault(place, Remark(_REPLACED))
            if annotation.coder != DECISION:
                readings[annotation.coder] = reading
            if annotation is decisive:
                decision = reading
        yield from coders.record(place, fields, readings, decision)


def _tasks(items: Items) -> Iterator[_Placed | Fault]:
    def same_task(item: Item | Fault) -> object:
        if isinstance(item, Item) and "annotation_id" in item.fields:
            return item.fields.get("id"), _longest(item.fields)
        return item.place

    for _, (first, *others) in groupby(items, same_task):
        if isinstance(first, Fault):
            yield first
            continue
        rows = [item.fields for item in (first, *others) if isinstance(item, Item)]
        nested = isinstance(first.fields.get("data"), dict)
        try:
            yield _Placed(first.place, _Task.model_validate(rows[0] if nested else _nested(rows)))
        except ValidationError:
            yield Fault(first.place, UserError("this is no task of Label Studio; export it again"))


def _longest(fields: Mapping[str, Any]) -> str:
    """The text, as far as a flat row shows which of its values that is."""
    texts = {
        name: value
        for name, value in fields.items()
        if isinstance(value, str)
        and name not in _BOOKKEEPING
        and not value.startswith(("[{", '{"'))
    }
    return texts.get("text") or max(texts.values(), key=len, default="")


def _nested(rows: list[dict[str, Any]]) -> dict[str, Any]:
    """A task from the flat rows of its annotations, in which data and answers lie side by side."""
    text = _longest(rows[0])
    annotations = [
        {
            "completed_by": row["annotator"],
            "updated_at": row.get("updated_at"),
            "result": [
                {"from_name": name, "value": value}
                for name, cell in row.items()
                if name not in _BOOKKEEPING and not describes(name) and cell != text
                for value in _flat_values(cell)
            ],
        }
        for row in rows
        if row.get("annotator") not in (None, "")
    ]
    data = {
        name: cell
        for name, cell in rows[0].items()
        if name not in _BOOKKEEPING and not str(cell).startswith(("[{", '{"'))
    }
    if re.fullmatch("[0-9]{1,15}", str(data.get("id"))):
        data["id"] = int(data["id"])
    return {"data": data, "annotations": annotations}


def _flat_values(cell: object) -> Iterator[dict[str, Any]]:
    match literal(cell) if isinstance(cell, str) else cell:
        case str(choice) if choice:
            yield {"choices": [choice]}
        case dict(value):
            yield value
        case list(values):
            yield from ({"choices": [v]} if isinstance(v, str) else v for v in values)


def _labels(value: Mapping[str, Any]) -> Iterator[str]:
    for kind in _LABEL_KINDS:
        for label in value[kind] if isinstance(value.get(kind), list) else ():
            yield from map(str, label if isinstance(label, list) else [label])


def _choices(annotation: _Annotation) -> list[tuple[str, str]]:
    return [
        (result.from_name, label)
        for result in annotation.result or ()
        if "start" not in result.value
        for label in _labels(result.value)
    ]


def _reading(annotation: _Annotation, text: str, title: str) -> Reading:
    """A passage comes once for each question that was answered of it, under one id."""
    regions: dict[str, tuple[dict[str, Any], list[str]]] = {}
    for result in annotation.result or ():
        if "start" in result.value:
            region = str(result.id or (result.value["start"], result.value.get("end")))
            regions.setdefault(region, (result.value, []))[1].extend(_labels(result.value))
    reading = Reading(_choices(annotation))
    for value, labels in regions.values():
        if span := _at_offsets(value, text):
            reading.marks.append(Mark(tuple(labels), span))
        elif _at_offsets(value, title):
            reading.marks.append(Mark(tuple(labels), in_title=True))
        elif span := _nearest(value, text):
            reading.marks.append(Mark(tuple(labels), span))
        else:
            reading.lost += 1
    return reading


def _at_offsets(value: Mapping[str, Any], text: str) -> Span | None:
    """Today's versions count code points, and older ones UTF-16 units. The words tell which."""
    start, end, words = value["start"], value.get("end"), value.get("text")
    if not (isinstance(start, int) and isinstance(end, int) and 0 <= start < end):
        return None
    for span in (Span(start, end) if end <= len(text) else None, from_utf16(text, start, end)):
        if span and (not isinstance(words, str) or _same(words, text[span.start : span.end])):
            return span
    return None


def _same(words: str, passage: str) -> bool:
    """Label Studio writes a line break in a passage's words as a backslash and an n."""
    return _LAYOUT.sub(" ", words) == _LAYOUT.sub(" ", passage)


def _nearest(value: Mapping[str, Any], text: str) -> Span | None:
    words = value.get("text")
    if not isinstance(words, str) or not (pieces := _LAYOUT.sub(" ", words).split()):
        return None
    start = value["start"] if isinstance(value["start"], int) else 0
    found = re.finditer(r"\s+".join(map(re.escape, pieces)), text)
    return min((Span(*f.span()) for f in found), key=lambda s: abs(s.start - start), default=None)
