"""The files that a list of articles can become."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from django.http import StreamingHttpResponse
from django.utils import timezone

from ml.messages import gettext_noop
from monitor.exports import peers
from monitor.exports.columns import HEADER, table_rows
from monitor.exports.records import Row, entries
from monitor.exports.research import research_zip
from monitor.exports.streams import attachment, json_lines
from monitor.exports.tables import WRITERS


class Format(NamedTuple):
    label: str
    suffix: str
    write: Callable[[Iterable[int], bool], Iterable[bytes]]
    """Takes the ids of the articles, and whether to show the labels of sealed ones."""
    permission: str = "crawler.view_article"


def _records(label: str, suffix: str, encode: Callable[[Iterator[Row]], Iterable[bytes]]) -> Format:
    def write(ids: Iterable[int], break_seal: bool) -> Iterable[bytes]:
        return encode(entry.record for entry in entries(ids, break_seal=break_seal))

    return Format(label, suffix, write)


def _table(label: str, suffix: str) -> Format:
    def write(ids: Iterable[int], break_seal: bool) -> Iterable[bytes]:
        return WRITERS[suffix](HEADER, table_rows(entries(ids, break_seal=break_seal)))

    return Format(label, suffix, write)


FORMATS = {
    "xlsx": _table("Excel", "xlsx"),
    "csv": _table("CSV", "csv"),
    "jsonl": _records("JSON Lines", "jsonl", json_lines),
    **{name: _records(*peer) for name, peer in peers.FORMATS.items()},
    "research": Format(
        gettext_noop("Data set for research"),
        "zip",
        lambda ids, _break_seal: research_zip(ids),
        "annotation.view_vote",
    ),
}


def download(name: str, ids: Iterable[int]) -> StreamingHttpResponse:
    chosen = FORMATS[name]
    kind = "" if name == chosen.suffix else name
    stem = f"mercek {kind} {timezone.localdate()}"
    return attachment(stem, chosen.suffix, chosen.write(ids, False))
