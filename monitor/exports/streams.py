"""Files that are sent while they are written, so that none is ever held whole."""

import io
import re
from collections.abc import Iterable, Iterator
from zipfile import ZIP_DEFLATED, ZipFile

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from pydantic_core import to_json

from ml.text import ascii_fold, replace_surrogates

CHUNK_LENGTH = 250_000
MAX_NAME_LENGTH = 100

# Some readers of JSON Lines take these for line ends.
_LINE_BREAKS = {chr(code).encode(): b"\\u%04x" % code for code in (0x85, 0x2028, 0x2029)}
_CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "json": "application/json",
    "jsonl": "application/jsonl",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "zip": "application/zip",
}


def attachment(name: str, suffix: str, chunks: Iterable[bytes]) -> StreamingHttpResponse:
    """A download under a name that every system takes: "Kürtler / 2025" gives kurtler-2025."""
    stem = "-".join(re.findall("[a-z0-9]+", ascii_fold(name)))[:MAX_NAME_LENGTH] or "mercek"
    return StreamingHttpResponse(
        chunks,
        content_type=_CONTENT_TYPES.get(suffix, "application/octet-stream"),
        headers={"Content-Disposition": content_disposition_header(True, f"{stem}.{suffix}")},
    )


def utf8(text: str) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError:
        return replace_surrogates(text).encode()


def chunked(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """Join small pieces, as a server pays for each one that it sends."""
    held, length = [], 0
    for piece in pieces:
        held.append(piece)
        length += len(piece)
        if length >= CHUNK_LENGTH:
            yield b"".join(held)
            held, length = [], 0
    if held:
        yield b"".join(held)


def json_lines(records: Iterable[object]) -> Iterator[bytes]:
    return chunked(map(_json_line, records))


def _json_line(record: object) -> bytes:
    line = to_json(record, inf_nan_mode="null")
    for line_break, escaped in _LINE_BREAKS.items():
        if line_break[-1] in line:  # far quicker than looking for all its bytes
            line = line.replace(line_break, escaped)
    return line + b"\n"


def zipped(members: Iterable[tuple[str, Iterable[bytes]]], *, huge: bool) -> Iterator[bytes]:
    """A zip file of names and their contents. With `huge`, a member may pass 2 GB."""
    pipe = _Pipe()
    with ZipFile(pipe, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, chunks in members:
            with archive.open(name, "w", force_zip64=huge) as member:
                for chunk in chunks:
                    member.write(chunk)
                    yield from pipe.drain()
    yield from pipe.drain()


class _Pipe(io.RawIOBase):
    """It can't seek, so zipfile puts each member's size after it."""

    def __init__(self) -> None:
        self._written: list[bytes] = []

    def write(self, data: bytes) -> int:  # type: ignore[override]
        self._written.append(data)
        return len(data)

    def drain(self) -> Iterator[bytes]:
        data, self._written = b"".join(self._written), []
        if data:
            yield data
