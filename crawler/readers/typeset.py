"""Turn printed lines back into paragraphs, with their broken words whole."""

import re
from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from ml.ocr import load_filter
from ml.ocr.columns import reorder_columns
from ml.ocr.hyphens import find_breaks
from ml.ocr.languages import is_foreign
from ml.records import MAX_TEXT_LENGTH
from ml.turkish.sentences import ends_with_stop, unwrap

Block: TypeAlias = list[str]
"""The lines of a paragraph, or of whatever the OCR engine took for one."""

_FRAKTUR_HYPHEN = re.compile("⸗$", re.MULTILINE)
_LINE_END = re.compile(r"(?<!\n)\n(?!\n)")
_BLOCK_END = re.compile(r"(.{1,8})\n\n(?=(.))")


class Page(NamedTuple):
    blocks: list[Block]
    """In reading order."""
    image: str = ""
    """The name that the OCR file gives for the image that it was read from."""


def flow(blocks: Iterable[Block]) -> str:
    """The text of blocks that follow each other, a paragraph for each."""
    paragraphs = ("\n".join(filter(None, map(_tidy, block))) for block in blocks)
    printed = "\n\n".join(filter(None, paragraphs))
    if _stays_as_printed(printed):
        return printed
    return _BLOCK_END.sub(_run_on, _LINE_END.sub(" ", _mend(printed)))


def flow_lines(text: str) -> str:
    """As `flow`, for lines that come without their blocks."""
    printed = "\n".join(map(_tidy, text.splitlines())).strip()
    if _stays_as_printed(printed):
        return printed
    # `unwrap` goes by the lines' widths, so it must see them before any are joined.
    return _mend(printed, unwrap(printed))


def _tidy(line: str) -> str:
    return _FRAKTUR_HYPHEN.sub("\xad", " ".join(line.split()))


def _stays_as_printed(printed: str) -> bool:
    """Ingest puts joined columns in order and records that it did, for which it needs the lines."""
    if len(printed) > 2 * MAX_TEXT_LENGTH:
        return True  # it will be refused, and so is not worth the time
    return reorder_columns(printed) is not None and not is_foreign(printed)


def _mend(printed: str, flowed: str | None = None) -> str:
    """Close the gaps in broken words. `flowed` has the same offsets as `printed`."""
    text, foreign = flowed or printed, is_foreign(printed)
    kept, start = [], 0
    for gap, is_compound in find_breaks(printed, load_filter().speller):
        # Only in Turkish can the speller tell a compound by its words.
        doubtful = is_compound and foreign and printed[gap.end].islower()
        kept.append(text[start : gap.start - doubtful])
        start = gap.end
    return "".join([*kept, text[start:]]).replace("\xad", "")


def _run_on(end: re.Match[str]) -> str:
    """A sentence may go on at the head of the next column."""
    return f"{end[1]} " if end[2].islower() and not ends_with_stop(end[1]) else end[0]
