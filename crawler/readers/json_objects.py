"""The objects of a JSON file, one at a time: JSON Lines, a list, or a list in a wrapper."""

import json
import re
from collections.abc import Iterator
from itertools import count
from typing import Any, NamedTuple, TextIO, TypeAlias

from crawler.readers.progress import tracked
from crawler.readers.rows import Fault, File, Place
from ml.messages import Progress, UserError, no_progress
from ml.records import (
    DECODER,
    MAX_LINE_LENGTH,
    InvalidError,
    as_object,
    check_utf8,
    filled_lines_of,
    open_json,
    parse_line,
)

_HEAD, _CHUNK = 1000, 1 << 18
_WRAPPER = r'\{\s*"(?:articles|records|rows|items|results|data|haberler)"\s*:\s*(?=\[)'
_LIST_START = re.compile(rf"[\s\ufeff]*(?:{_WRAPPER})?\[(?=\s*[{{\]])")
_INDENTED_START = re.compile(r'[\s\ufeff]*(?=\{\s*\n\s*")')
_NEXT_LIST = re.compile(rf"\][\s,}}]*{_LIST_START.pattern}")
"""Files that were joined, or that a program wrote to page by page, hold list after list."""
_BETWEEN = re.compile(r"[\s,]*")


class Item(NamedTuple):
    place: Place
    fields: dict[str, Any]


Items: TypeAlias = Iterator[Item | Fault]


def objects(file: File, progress: Progress = no_progress) -> Items:
    """A file that breaks off keeps the objects before the break."""
    try:
        with open_json(file.path) as text:
            head = text.read(_HEAD)
            if start := _LIST_START.match(head) or _INDENTED_START.match(head):
                items = _listed(file, text, head[start.end() :], "[" in start[0])
            else:
                text.seek(0)
                items = _lines(file, text)
            yield from tracked(items, text, progress)
    except UserError as error:
        if "path" in error.values:
            error.values["path"] = file.name
        yield Fault(Place(file.name), error)


def _lines(file: File, text: TextIO) -> Items:
    for number, line in filled_lines_of(text, file.path):
        place = Place(file.name, number)
        try:
            yield Item(place, parse_line(line))
        except ValueError as error:
            yield Fault(place, error if isinstance(error, UserError) else _broken(error))


def _listed(file: File, text: TextIO, buffer: str, in_brackets: bool) -> Items:
    at = 0
    for number in count(1):
        place = Place(file.name, number)
        while True:
            at = _BETWEEN.match(buffer, at).end()  # type: ignore[union-attr]
            if buffer.startswith("]", at):
                if len(buffer) - at < _HEAD:
                    buffer, at = buffer[at:] + text.read(_CHUNK), 0
                if not (joint := _NEXT_LIST.match(buffer, at)):
                    return
                at = joint.end()
                continue
            try:
                value, end = DECODER.raw_decode(buffer, at)
                break
            except (ValueError, RecursionError) as error:
                # Only more text can tell a broken object from one that the buffer cuts.
                pending = len(buffer) - at
                if pending > MAX_LINE_LENGTH or not (more := text.read(max(_CHUNK, pending))):
                    if pending or in_brackets:
                        yield Fault(place, _broken(error))
                    return
                buffer, at = buffer[at:] + more, 0
        try:
            check_utf8(buffer[at:end])
            yield Item(place, as_object(value))
        except InvalidError as error:
            yield Fault(place, error)
        at = end


def _broken(error: Exception) -> UserError:
    cause = error.msg.removesuffix(" at") if isinstance(error, json.JSONDecodeError) else error
    return UserError(
        "the JSON breaks off here (%(cause)s); export the file again", cause=str(cause)[:80]
    )
