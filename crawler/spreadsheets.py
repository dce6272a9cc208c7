"""The two marks that Mercek's own tables put on a text, and how a reader takes them off again."""

import re
from collections.abc import Sequence

CONTINUED = "[…→]"
"""Ends a cell of a workbook whose text goes on in the row's next cell past the last column."""

_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[-=+@－＝＋＠])")


def guarded(text: str) -> str:
    """For CSV: with an apostrophe, if a spreadsheet might take the text for a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def rejoined(cells: Sequence[str], width: int) -> list[str]:
    """A workbook's row with its long texts whole. `width` counts the columns that have a header."""
    whole, spare = list(cells[:width]), list(cells[width:])
    for at in range(len(whole)):
        while spare and spare[0] and whole[at].endswith(CONTINUED):
            whole[at] = whole[at].removesuffix(CONTINUED) + spare.pop(0)
    return whole + spare
