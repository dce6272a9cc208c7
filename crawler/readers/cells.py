"""From the cells of a table's row to the fields of a record."""

import ast
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any

from crawler.readers.columns import WORDS, vote_position
from crawler.readers.rows import Fault, Place, Rows
from crawler.readers.validation import Remark, checked, quoted
from crawler.readers.verdicts import ballot_of
from crawler.records import SCOPE_WORDS
from ml.messages import gettext_noop
from ml.records import DECODER
from ml.text import ascii_fold

_MISSING = {"", *WORDS["words"]["missing"]}
_SLASHED = re.compile(r"(?<![\d/])(\d\d?)/(\d\d?)/(\d{4}|\d\d)(?!\d)")
_WHOLE_NUMBER = re.compile(r"(0|[1-9][0-9]{0,14})(?:[.,]0)?")
_LONGEST_LITERAL = 100_000
_FLAGS = ("hateful", "quarantined", "unreadable", "awaits_vote")


class RowReader:
    """`dates` reads the table's dates once more, which is needed only to settle 03/02/2025."""

    def __init__(self, dates: Callable[[], Iterable[str]]) -> None:
        self._dates = dates
        self._odd_scopes: set[str] = set()

    def read(self, place: Place, cells: Mapping[str, str]) -> Rows:
        fields = self.described(cells)
        if (scope := fields.get("scope")) and scope not in SCOPE_WORDS:
            del fields["scope"]
            if scope not in self._odd_scopes:
                self._odd_scopes.add(scope)
                template = gettext_noop("the scope %(value)s is unknown, and was left out")
                yield Fault(place, Remark(template, value=quoted(cells["scope"])))
        yield checked(place, _with_labels(fields))

    def described(self, cells: Mapping[str, str]) -> dict[str, Any]:
        fields: dict[str, Any] = {
            name: cell.strip()
            for name, cell in cells.items()
            if cell[:20].strip().lower() not in _MISSING or _means_something(name, cell)
        }
        # Passages count from the first letter of the cell, even if that is a space.
        if any(fields.get(name, "[]") != "[]" for name in ("spans", "findings", "original_text")):
            fields |= {name: cells[name] for name in ("text", "original_text") if name in fields}
        for name, kind in (("id", int), ("page", str)):
            if number := _WHOLE_NUMBER.fullmatch(fields.get(name, "")):
                fields[name] = kind(number[1])
        for name, order in (("date", None), ("date_dmy", "dmy"), ("date_mdy", "mdy")):
            if name in fields:
                fields["date"] = self._day(fields.pop(name), order)
        if "scope" in fields:
            fields["scope"] = ascii_fold(fields["scope"]).split()[0]
        elif ascii_fold(fields.get("type", "")) in SCOPE_WORDS:
            fields["scope"] = ascii_fold(fields.pop("type"))
        return fields

    def _day(self, cell: str, order: str | None) -> str:
        if (found := _SLASHED.search(cell)) and (order := order or self._order):
            day, month = (found[1], found[2]) if order == "dmy" else (found[2], found[1])
            return f"{day}.{month}.{found[3]}"
        return cell

    @cached_property
    def _order(self) -> str | None:
        """The one order in which all of the table's dates can be read, if there is just one."""
        orders = set()
        for found in filter(None, map(_SLASHED.search, self._dates())):
            first, second = int(found[1]), int(found[2])
            if min(first, second) <= 12 < max(first, second):
                orders.add("dmy" if first > 12 else "mdy")
        return orders.pop() if len(orders) == 1 else None


def literal(cell: str) -> object:
    """A list or an object, as JSON or as pandas writes it. Anything else stays text."""
    if cell.startswith(("[", "{")):
        with suppress(ValueError, RecursionError):
            return DECODER.decode(cell)
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return ast.literal_eval(cell[:_LONGEST_LITERAL])
    return cell


def _means_something(name: str, cell: str) -> bool:
    is_label = name == "hateful" or vote_position(name) is not None
    # "None" is how Python writes a missing value, and "none" is a label.
    return bool(cell.strip()) and (
        name == "text" or len(cell) > 20 or (is_label and cell == "none")
    )


def _with_labels(fields: dict[str, Any]) -> dict[str, Any]:
    for name in fields.keys() & {"findings", "spans", "votes"}:
        fields[name] = literal(fields[name])
    for name in fields.keys() & _FLAGS:
        fields[name] = _ballot(fields[name])
    if fields.get("hateful") in ("unsure", "unreadable"):
        fields["unreadable"] = fields.pop("hateful") == "unreadable"
    votes = {at: cell for name, cell in fields.items() if (at := vote_position(name)) is not None}
    if votes:
        fields["votes"] = [_ballot(votes.get(at, "")) for at in range(max(votes) + 1)]
    elif isinstance(listed := fields.get("votes"), str):
        fields["votes"] = [_ballot(label.strip()) for label in re.split("[,;|]", listed)]
    if "findings" not in fields and fields.get("hateful") is not False:
        fields["findings"] = list(_findings(fields.get("group", ""), fields.get("category")))
    return fields


def _ballot(cell: str) -> object:
    """What is no label stays as it is, for the record to refuse."""
    number = _WHOLE_NUMBER.fullmatch(cell)
    ballot = ballot_of(number[1] if number else cell)
    return cell if ballot is None else ballot


def _findings(groups: str, category: str | None) -> Iterator[dict[str, str | None]]:
    if groups or category:
        for group in re.split("[,;|\n]", groups.strip(",;|")):
            yield {"group": group.strip(), "category": category}
