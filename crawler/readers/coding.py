"""What coders did in another tool, as a record with their votes and passages."""

import re
from bisect import bisect_left
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from crawler.readers.cells import RowReader
from crawler.readers.columns import CARRIED, DATE_ORDERS, assign
from crawler.readers.rows import Fault, Options, Place, Rows
from crawler.readers.validation import Remark, checked, quoted
from crawler.readers.verdicts import verdict_of
from crawler.records import Ballot, Incoming
from ml.messages import gettext_noop
from ml.records import Text
from ml.text import Span

MAX_CODERS = 100
_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")
_TAKEN = {*CARRIED, *DATE_ORDERS}


class Mark(NamedTuple):
    """A passage, or the whole article, with labels that may name a group or a category."""

    labels: tuple[Text, ...]
    span: Span | None = None
    in_title: bool = False


class Coded(Incoming):
    """An article whose passages each belong to someone. `spans` lists them all."""

    marks: tuple[tuple[int | None, Mark], ...] = ()
    """With the position of its coder's vote, if there is one."""
    decided_marks: tuple[Mark, ...] = ()


@dataclass
class Reading:
    """What one coder said of one article."""

    choices: list[tuple[str, str]] = field(default_factory=list)
    """Each question, and a label that they chose for it."""
    marks: list[Mark] = field(default_factory=list)
    lost: int = 0
    """Passages whose words are not in the text."""

    @property
    def verdict(self) -> Ballot:
        return verdict_of(self.choices)

    @property
    def all_marks(self) -> list[Mark]:
        """What was chosen for the whole article holds for each of its passages."""
        chosen = tuple(label for _, label in self.choices)
        marks = [mark._replace(labels=mark.labels + chosen) for mark in self.marks]
        return marks or [Mark(chosen)]


class Coders:
    """Makes the records of one export, in which each voter keeps one position."""

    def __init__(self, voters: Sequence[Hashable], options: Options) -> None:
        self._positions = {voter: position for position, voter in enumerate(voters)}
        self._options = options
        self._cells = RowReader(list)
        self._fields: dict[tuple[str, ...], dict[str, int]] = {}
        self._unknown: set[str] = set()

    def describe(self, data: Mapping[str, Any]) -> dict[str, Any]:
        """The text, and what the other keys say of the article."""
        plain = {key: value for key, value in data.items() if isinstance(value, str | int)}
        keys, values = tuple(plain), list(plain.values())
        if keys not in self._fields:
            self._fields = {keys: assign(keys, self._options.columns).fields}
        given = {name: values[at] for name, at in self._fields[keys].items()}
        fields = self._cells.described({n: str(v) for n, v in given.items() if n in _TAKEN})
        if "id" in fields:
            fields["id"] = given["id"]
        named = None if self._options.columns.get("text") else plain.get("text")
        longest = max((value for value in values if isinstance(value, str)), key=len, default="")
        return fields | {"text": str(given.get("text", longest) if named is None else named)}

    def record(
        self,
        place: Place,
        fields: Mapping[str, Any],
        readings: Mapping[Hashable, Reading],
        decision: Reading | None = None,
    ) -> Rows:
        verdicts = {coder: reading.verdict for coder, reading in readings.items()}
        voters = [coder for coder in readings if verdicts[coder] is not None]
        positions = self._positions
        if len(positions) > MAX_CODERS:
            positions = {v: at for at, v in enumerate(sorted(voters, key=positions.__getitem__))}
        earlier = list(fields.get("votes", ()))
        at = {coder: len(earlier) + positions[coder] for coder in voters}
        ballots = dict(enumerate(earlier)) | {at[coder]: verdicts[coder] for coder in voters}
        marks = [(at.get(c), mark) for c, reading in readings.items() for mark in reading.all_marks]
        decided = decision.all_marks if decision else []
        record = {
            **fields,
            "votes": [ballots.get(n) for n in range(max(ballots, default=-1) + 1)],
            "spans": sorted({m.span for m in [*decided, *(m for _, m in marks)] if m.span}),
            "marks": marks,
            "decided_marks": decided,
        }
        if decision and isinstance(verdict := decision.verdict, bool):
            record["hateful"] = verdict
        elif decision:
            record["unreadable"] = decision.verdict == "unreadable"
        yield from self._remarks(place, [*readings.values(), *filter(None, [decision])])
        yield checked(place, record, Coded)

    def _remarks(self, place: Place, readings: Iterable[Reading]) -> Rows:
        for reading in readings:
            if reading.lost:
                lost = gettext_noop("a passage is not in the text, and was left out")
                yield Fault(place, Remark(lost))
            labels = {label for _, label in reading.choices} if reading.verdict is None else set()
            for label in sorted(labels - self._unknown):
                self._unknown.add(label)
                template = gettext_noop(
                    "the label %(label)s says nothing of hate, so it gave no vote; if it should, "
                    "rename it to “Hateful” or “Not hateful” and import again"
                )
                yield Fault(place, Remark(template, label=quoted(label)))


def from_utf16(text: str, start: int, end: int) -> Span | None:
    """Code points for a span in UTF-16 units, as a browser counts. Half an emoji counts whole."""
    pairs = _pairs(text)
    if not 0 <= start < end <= len(text) + len(pairs):
        return None
    return Span(start - bisect_left(pairs, start), end - bisect_left(pairs, end - 1))


def to_utf16(text: str, offset: int) -> int:
    return offset + len(_TWO_UNITS.findall(text, 0, offset))


@lru_cache(maxsize=2)
def _pairs(text: str) -> list[int]:
    """Where each letter that takes two units begins, in units."""
    return [found.start() + n for n, found in enumerate(_TWO_UNITS.finditer(text))]
