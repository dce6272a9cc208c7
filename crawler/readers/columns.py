"""Which of a table's columns holds which field."""

import hashlib
import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from importlib.resources import files
from typing import TypedDict

from ml.messages import UserError
from ml.text import ascii_fold, normalize

LONGEST_HEADER = 80
CARRIED = (
    *("id", "title", "outlet", "scope", "city", "type", "date"),
    *("author", "url", "page", "language", "split", "original_text"),
)
"""What other tools keep beside the text. By its original, a repaired article is known again."""
DATE_ORDERS = ("date_dmy", "date_mdy")
"""In place of "date", these say whether 03/02/2025 has the day or the month first."""

_FORM_HINT = re.compile(r"(?<=\w) ?\(\w+(?:[./-]\w+)+\)\s*$")
"""As in "Tarih (gg.aa.yyyy)" or "Nefret (Evet/Hayır)"."""


@lru_cache(maxsize=4096)
def key(header: str) -> str:
    return "".join(filter(str.isalnum, ascii_fold(normalize(_FORM_HINT.sub("", header)))))


WORDS = tomllib.loads((files("crawler") / "data" / "columns.toml").read_text(encoding="utf-8"))
_RANKS = {name: [set(map(key, rank)) for rank in ranks] for name, ranks in WORDS["fields"].items()}
_KNOWN = {word for ranks in _RANKS.values() for rank in ranks for word in rank}
_CODER = "|".join(map(key, WORDS["words"]["coder"]))
_CODER_HEADER = re.compile(rf"(?:{_CODER})(\d\d?)|(\d\d?)(?:{_CODER})")
_VOTE_FIELD = re.compile(r"vote([1-9]\d?)")
FIELDS = (*_RANKS, *DATE_ORDERS, "vote1", "vote2", "vote3")


class Preview(TypedDict):
    """What someone needs in order to choose a table's columns."""

    layout: str
    """Equal for tables with the same header. A choice for "LAYOUT:FIELD" holds for those alone."""
    names: list[str]
    fields: dict[str, int]
    rows: list[list[str]]


class UnclearColumnsError(UserError):
    """A table is not read until its columns are chosen."""

    def __init__(self, doubt: UserError, preview: Preview) -> None:
        super().__init__(doubt.template, **doubt.values)
        self.preview = preview


@dataclass
class Columns:
    names: list[str]
    """Each column's header, or "#3" for a third column that has none of its own."""
    fields: dict[str, int] = field(default_factory=dict)
    doubt: UserError | None = None

    @property
    def layout(self) -> str:
        return hashlib.sha256(ascii(self.names).encode()).hexdigest()[:12]


def vote_position(name: str) -> int | None:
    return int(found[1]) - 1 if (found := _VOTE_FIELD.fullmatch(name)) else None


def describes(header: str) -> bool:
    return any(key(header) in rank for name in CARRIED for rank in _RANKS[name])


def likeness(cells: Sequence[str], chosen: Mapping[str, str]) -> tuple[bool, int]:
    """How much a row looks like a header: whether it surely names a text, and how many fields."""
    keys = {key(cell) for cell in cells if 0 < len(cell) <= LONGEST_HEADER} - {""}
    picked = {name: key(header) for name, header in chosen.items() if not header.startswith("#")}
    names_text = bool(keys & _RANKS["text"][0]) or picked.get("text") in keys
    return names_text, len(keys & _KNOWN | keys & set(picked.values()))


def assign(header: Sequence[str], chosen: Mapping[str, str]) -> Columns:
    """The user's choices come first, and an empty choice leaves its field out."""
    columns = Columns(_names(header))
    keys = [key(cell[:LONGEST_HEADER]) for cell in header]
    own = f"{columns.layout}:"
    choices = {name.removeprefix(own): h for name, h in chosen.items() if name.startswith(own)}
    choices = choices or _known_layout(keys) | {n: h for n, h in chosen.items() if ":" not in n}
    for name, wanted in choices.items():
        if wanted:
            _choose(columns, keys, name, wanted)
    decided = {"date" if name in DATE_ORDERS else name for name in choices}
    for name, ranks in _RANKS.items():
        if name not in decided:
            usable = ranks[:1] if name == "category" and "group" not in columns.fields else ranks
            _guess(columns, keys, name, usable)
    if not any(name == "votes" or vote_position(name) is not None for name in choices):
        _find_coders(columns, keys)
    if "text" not in columns.fields and not columns.doubt:
        columns.doubt = UserError(
            "no column is known to hold the text; choose one of %(columns)s, "
            "as in --column text=NAME",
            columns=_listed(columns.names),
        )
    return columns


def _names(header: Sequence[str]) -> list[str]:
    names = [" ".join(normalize(cell[:LONGEST_HEADER]).split()) for cell in header]
    return [
        name if name and name[0] != "#" and names.count(name) == 1 else f"#{at + 1} {name}".strip()
        for at, name in enumerate(names)
    ]


def _known_layout(keys: Sequence[str]) -> dict[str, str]:
    for layout in WORDS["layouts"]:
        if set(map(key, layout["headers"])) <= set(keys):
            return dict(layout["columns"])
    return {}


def _choose(columns: Columns, keys: Sequence[str], name: str, wanted: str) -> None:
    if wanted in columns.names:
        found = [columns.names.index(wanted)]
    elif number := re.fullmatch(r"#([1-9]\d{0,4})", wanted):
        found = [int(number[1]) - 1][: int(number[1]) <= len(keys)]
    else:
        found = [at for at, header in enumerate(keys) if header and header == key(wanted)]
    _take(columns, name, found)
    if not found:
        columns.doubt = columns.doubt or UserError(
            "there is no column %(wanted)s; choose one of %(columns)s",
            wanted=wanted,
            columns=_listed(columns.names),
        )


def _guess(columns: Columns, keys: Sequence[str], name: str, ranks: Sequence[set[str]]) -> None:
    taken = set(columns.fields.values())
    for rank in ranks:
        if found := [at for at, header in enumerate(keys) if header in rank and at not in taken]:
            _take(columns, name, found)
            return


def _take(columns: Columns, name: str, found: Sequence[int]) -> None:
    if found:
        columns.fields[name] = found[0]
    if len(found) > 1:
        columns.doubt = columns.doubt or UserError(
            "%(columns)s could each be the column for %(field)s; choose one, "
            "as in --column '%(field)s=%(first)s'",
            columns=_listed([columns.names[at] for at in found]),
            field=name,
            first=columns.names[found[0]],
        )


def _find_coders(columns: Columns, keys: Sequence[str]) -> None:
    numbered = sorted(
        (int(found[1] or found[2]), at)
        for at, header in enumerate(keys)
        if (found := _CODER_HEADER.fullmatch(header)) and at not in columns.fields.values()
    )
    for position, (_, at) in enumerate(numbered[:99], start=1):
        columns.fields[f"vote{position}"] = at


def _listed(names: Sequence[str]) -> str:
    return ", ".join(f"“{name}”" for name in names[:20]) + (", …" if names[20:] else "")
