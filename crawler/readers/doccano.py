"""doccano's exports: a file for each member of the project, and each with every text."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from crawler.readers import delimited
from crawler.readers.coding import Coders, Mark, Reading, from_utf16
from crawler.readers.json_objects import Item, Items, objects
from crawler.readers.rows import Fault, File, Options, Place, Rows
from crawler.readers.verdicts import ballot_of
from ml.messages import UserError

_SUFFIXES = (".jsonl", ".json", ".csv")
_LABEL_KEYS = ("label", "labels", "cats", "entities")
_Key = tuple[str, bytes, int]


def is_example(fields: Mapping[str, Any]) -> bool:
    if "id" not in fields or not isinstance(fields.get("text", fields.get("data")), str):
        return False
    lists = {key for key in fields if isinstance(fields[key], list)}
    if "cats" not in lists and fields.keys() & {"hateful", "findings", "spans"}:
        return False  # one of our records, which has a "label" among its other keys
    others = lists & {"cats", "relations", "Comments"}
    return "label" in lists or ("entities" in lists and bool(others))


def is_member(file: File) -> bool:
    """Whether it is the file of one member in an export."""
    if file.name.lower().endswith(_SUFFIXES):
        with suppress(OSError):  # whichever reader gets the file will say so
            first = next(_items(file), None)
            return isinstance(first, Item) and is_example(first.fields)
    return False


def is_blank(file: File) -> bool:
    """A member who confirmed nothing has a file with no text in it."""
    with suppress(OSError):
        return file.name.lower().endswith(_SUFFIXES) and next(_items(file), None) is None
    return False


def read(files: Sequence[File], options: Options) -> Rows:
    """Coders stand in the order of their files' names. One who never voted takes no place."""
    files = sorted(files, key=lambda file: file.name)
    readings: dict[_Key, dict[Hashable, Reading]] = defaultdict(dict)
    voters: dict[int, None] = {}
    for coder, file in enumerate(files):
        for key, item in _keyed(file):
            if isinstance(item, Item):
                reading = _reading(item.fields)
                if reading.choices or reading.marks or reading.lost:
                    readings[key][coder] = reading
                if reading.verdict is not None:
                    voters[coder] = None

    coders, done = Coders(list(voters), options), set()
    for file in files:
        for key, item in _keyed(file):
            if isinstance(item, Fault):
                yield item
            elif key not in done:
                done.add(key)
                fields = coders.describe(item.fields) | _sent_labels(item.fields)
                yield from coders.record(item.place, fields, readings.pop(key, {}))


def _items(file: File) -> Items:
    return _table_items(file) if file.name.lower().endswith(".csv") else objects(file)


def _table_items(file: File) -> Items:
    try:
        rows = delimited.rows(file, Options())
        _, header, _ = next(rows, delimited.Row(0, []))
        is_doccano = header[:2] == ["id", "text"] and header[-2:] == ["label", "Comments"]
        if any(header) and not is_doccano:
            yield Item(Place(file.name), {})
            return
        for number, cells, error in rows:
            fields: dict[str, Any] = dict(zip(header, cells, strict=False))
            fields["label"] = [label for label in fields.get("label", "").split("#") if label]
            with suppress(KeyError, ValueError):
                fields["id"] = int(fields["id"])
            place = Place(file.name, number)
            if error or cells:
                yield Fault(place, error) if error else Item(place, fields)
    except UserError as error:
        yield Fault(Place(file.name), error)


def _keyed(file: File) -> Iterator[tuple[_Key, Item | Fault]]:
    """An id that came with the data replaces doccano's own, so it may repeat or be missing."""
    seen: Counter[tuple[str, bytes]] = Counter()
    for item in _items(file):
        fields = item.fields if isinstance(item, Item) else {}
        text = _text(fields).encode(errors="surrogatepass")
        example = str(fields.get("id")), hashlib.blake2b(text, digest_size=8).digest()
        seen[example] += 1
        yield (*example, seen[example]), item


def _text(fields: Mapping[str, Any]) -> str:
    return str(fields.get("text", fields.get("data", "")))


def _reading(fields: Mapping[str, Any]) -> Reading:
    reading, text = Reading(), _text(fields)
    for key in _LABEL_KEYS:
        for label in fields[key] if isinstance(fields.get(key), list) else ():
            match label:
                case str():
                    reading.choices.append(("label", label))
                case [int(start), int(end), name] | {
                    "start_offset": int(start),
                    "end_offset": int(end),
                    "label": name,
                } if span := from_utf16(text, start, end):
                    reading.marks.append(Mark(tuple(str(name).split(" / ")), span))
                case _:
                    reading.lost += 1
    if sent := _sent_labels(fields):
        # What Mercek sent comes back as a member's choice, and is no vote of theirs.
        labels = sent["votes"] if sent["hateful"] in ("", None) else [sent["hateful"]]
        chosen = {ballot_of(label) for _, label in reading.choices}
        if chosen == {ballot_of(str(label)) for label in labels if label not in ("", None)}:
            reading.choices.clear()
    return reading


def _sent_labels(fields: Mapping[str, Any]) -> dict[str, Any]:
    """The votes and the decision that doccano kept beside the text."""
    if not isinstance(fields.get("votes"), list):
        return {}
    return {"votes": fields["votes"], "hateful": fields.get("hateful")}
