"""Reading a list of people as it is pasted: from a spreadsheet, a mail's header or a note."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ml.text import ascii_fold, normalize

_ADDRESS = re.compile(r"(?<![\w.+'-])\w[\w.+'-]*@[\w-]+(?:\.[\w-]+)+")
_NOISE = re.compile(r"^ *\d+[.)](?!\S*@)|mailto:|^(?:to|cc|bcc|kime):|[\u200b\ufeff]", re.I)
_SEPARATOR = re.compile(r"[\t;,|]| [-–—] ")
_ASIDE = re.compile(r"\([^()]*\)")
_NAME = re.compile(r"[^\W\d_](?:[^\W\d_]|[ .'’-])*")
_NAME_HEADER = re.compile(
    r"(?:ogrenci|gonullu|full|first|last)?(?:adi?|soyadi?|(?:soy)?is(?:im|mi)|(?:sur)?name)+"
)
_MAIL_HEADER = re.compile(r"e?(?:posta|mail)(?:adresi|address)?")


class Entry(NamedTuple):
    """With neither a name nor an address, the line was not understood."""

    line: str
    name: str = ""
    email: str = ""


def read_roster(text: str) -> list[Entry]:
    entries: list[Entry] = []
    name_columns: list[int] = []
    for raw in normalize(text).replace("\xa0", " ").splitlines():
        line = _NOISE.sub("", raw)
        if not line.strip(" \t;,|"):
            continue
        headers = ["".join(filter(str.isalpha, ascii_fold(c))) for c in _SEPARATOR.split(line)]
        known = sum(bool(_NAME_HEADER.fullmatch(h) or _MAIL_HEADER.fullmatch(h)) for h in headers)
        if known > bool(entries) and "@" not in line:
            name_columns = [i for i, header in enumerate(headers) if _NAME_HEADER.fullmatch(header)]
        else:
            entries += [_entry(part, name_columns) for part in _people(line, bool(name_columns))]
    return entries


def _people(line: str, is_table: bool) -> Iterator[str]:
    """Outside a table, a line may hold many addresses, or many full names."""
    ends = [match.end() for match in _ADDRESS.finditer(line)]
    cells = [cell for cell in _SEPARATOR.split(line) if cell.strip()]
    if is_table or "\t" in line:
        yield line
    elif len(ends) > 1:
        starts = [0, *ends[:-1]]
        yield from (line[a:b] for a, b in zip(starts, [*ends[:-1], None], strict=True))
    elif not ends and all(
        len(cell.split()) > 1 and _NAME.fullmatch(cell.strip()) for cell in cells
    ):
        yield from cells
    else:
        yield line


def _entry(part: str, name_columns: list[int]) -> Entry:
    shown = " ".join(part.split()).lstrip(">,; ")
    address = _ADDRESS.search(part)
    rest = _ADDRESS.sub("", part)
    cells = [_words(cell) for cell in _SEPARATOR.split(rest)]
    if name_columns:
        names = [cells[i] for i in name_columns if i < len(cells) and _NAME.fullmatch(cells[i])]
    else:
        # Further cells are a department or a phone number, unless the first is half a name.
        names = [cell for cell in cells if _NAME.fullmatch(cell)]
        names = names[: 1 if names and " " in names[0] else 2]
        if "<" in part:  # mail programs write: Yılmaz, Ayşe <ayse@example.org>
            names.reverse()
    name = " ".join(names)
    email = address[0].lower() if address else ""
    if "@" in rest or len(name) > 150 or len(email) > 254:
        return Entry(shown)
    return Entry(shown, name, email)


def _words(cell: str) -> str:
    """Without bullets, numbers, quotes and remarks in brackets."""
    words = [word for word in _ASIDE.sub("", cell).split() if any(map(str.isalpha, word))]
    return " ".join(words).strip("\"'<>:-*•– ")
