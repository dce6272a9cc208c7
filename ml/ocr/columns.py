"""Find two columns that were read straight across, and put them back in order.

Each line is either whole or has a gutter between two of its words. A Viterbi search chooses for
all lines at once, by how well each column's words lead into its next line and by how well the
parts fill a column. Scores are log10 odds, and widths are in ordinary letters.
"""

from functools import lru_cache
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ml.ocr.continuity import continuity
from ml.turkish.sentences import ends_with_stop, wrap_width

Floats = NDArray[np.float64]

_EVIDENCE = 3.0
"""What a block of columns must gain over the straight reading."""

_BLOCK_EDGE = 5.0
"""What it must gain besides for beginning, and for ending, in the middle of the text."""

_GUTTER, _EMPTY_SIDE, _PARAGRAPH_END, _EARLY_END = 0.2, 1.0, 1.0, 2.5
"""The costs of a gutter, of a line in one column only, and of a part that leaves room."""

_LEFT_SHARES = np.array([0.5, 0.42, 0.58, 0.34, 0.66]).reshape(-1, 1, 1)
"""The layouts that are searched side by side, along the first axis of every array of scores."""

_NARROWEST, _WIDE = 44, 60
"""In characters. Lines between the two are mostly one column, and are searched only on cause."""

_CAUSE = 6.0
_MOST_WORDS = 60
_SLACK = 3.5
"""The room that a full line leaves on average."""

_TOLERANCE = 0.06
"""The typeface is unknown, so a width is only good to this share."""

_SPACE, _CAPITAL = 0.55, 1.35
_WIDTHS = dict.fromkeys("iıîIİjlftr.,;:'’‘!()-", _SPACE) | dict.fromkeys("mwMW", 1.55)


class _Line(NamedTuple):
    """Arrays over the places for a gutter: before the first word, ..., after the last."""

    left: Floats
    right: Floats
    next_word: Floats
    room_cost: Floats
    across: Floats
    to_next_line: Floats
    from_last_line: Floats


def reorder_columns(text: str) -> str | None:
    """The text with each left column before its right one, or None if it has no such columns."""
    raw = text.split("\n")
    width = wrap_width(raw) or 0
    if width < _NARROWEST:
        return None
    numbers = [number for number, line in enumerate(raw) if line.strip()]
    # Whatever is left of an overlong line counts as one word, which keeps the search linear.
    lines = [raw[number].strip().split(maxsplit=_MOST_WORDS) for number in numbers]
    if width < _WIDE and not _reads_badly_across(lines):
        return None
    rows = zip(numbers, lines, _find_gutters(_measure(lines)), strict=True)
    blocks = [list(run) for whole, run in groupby(rows, lambda row: row[2] is None) if not whole]
    parts, done = [], 0
    for block in blocks:
        left = [" ".join(words[:gutter]) for _, words, gutter in block]
        right = [" ".join(words[gutter:]) for _, words, gutter in block]
        parts += [*raw[done : block[0][0]], *filter(None, left + right)]
        done = block[-1][0] + 1
    return "\n".join(parts + raw[done:]) if blocks else None


def _reads_badly_across(lines: list[list[str]]) -> bool:
    """Whether some run of lines fails to lead on."""
    faults = (0.1 - continuity(above[-1], below[0]) for above, below in pairwise(lines))
    runs = accumulate(faults, lambda run, fault: max(run, 0.0) + fault)
    return any(run > _CAUSE for run in runs)


def _find_gutters(lines: list[_Line]) -> list[int | None]:
    """How many words of each line belong to the left column, or None where it is whole.

    A line's states are its places for a gutter, and last of all being whole.
    """
    widths = np.array([line.left[-1] for line in lines])
    full = np.median(widths[widths >= 0.7 * np.quantile(widths, 0.9)])
    left, right = full * _LEFT_SHARES + _SLACK, full * (1 - _LEFT_SHARES) + _SLACK
    best = _fit(lines[0], left, right)
    best[:, :-1] -= _EVIDENCE
    choices = []
    for above, below in pairwise(lines):
        paths = best[:, :, None] + _steps(above, below, left, right)
        choices.append(paths.argmax(axis=1))
        best = paths.max(axis=1) + _fit(below, left, right)
    layout, state = np.unravel_index(best.argmax(), best.shape)
    states = [int(state)]
    for choice in reversed(choices):
        states.append(int(choice[layout, states[-1]]))
    path = zip(reversed(states), lines, strict=True)
    return [state if state < len(line.left) else None for state, line in path]


def _fit(line: _Line, left: Floats, right: Floats) -> Floats:
    """A gutter parts two words that seemed to go together, and may leave a part too wide."""
    too_wide = _misfit(line.left - left, left) + _misfit(line.right - right, right)
    fit = np.zeros((len(left), len(line.left) + 1))
    fit[:, :-1] -= line.across + too_wide[:, 0] + _GUTTER
    return fit


def _steps(above: _Line, below: _Line, left: Floats, right: Floats) -> Floats:
    """The score of going from each state of one line to each state of the next."""
    steps = np.zeros((len(left), len(above.left) + 1, len(below.left) + 1))
    # A line is full if the first word of its column's next line would not have fitted.
    room = left - above.left[1:, None] - below.next_word[0]
    cost = np.minimum(_misfit(room, left), above.room_cost[1:, None])
    steps[:, 1:-1, 1:-1] += above.to_next_line[1:, None] - cost
    room = right - above.right[:-1, None] - below.next_word[:-1]
    cost = np.minimum(_misfit(room, right), above.room_cost[-1])
    steps[:, :-2, :-2] += below.from_last_line[:-1] - cost
    steps[:, :-1, [0, -2]] -= _EMPTY_SIDE
    straight = above.to_next_line[-1]
    steps[:, -1, :-1] = straight - _EVIDENCE - _BLOCK_EDGE
    steps[:, :-1, -1] = straight - _BLOCK_EDGE
    steps[:, -1, -1] = straight
    return steps


def _misfit(excess: Floats, width: Floats) -> Floats:
    return (np.maximum(excess, 0) / (_TOLERANCE * width)) ** 2 / 2


def _measure(lines: list[list[str]]) -> list[_Line]:
    ends = ["", *(words[-1] for words in lines[:-1])]
    starts = [*(words[0] for words in lines[1:]), ""]
    return list(map(_measure_line, ends, lines, starts))


def _measure_line(last_end: str, words: list[str], next_start: str) -> _Line:
    widths = list(map(_width, words))
    left = np.cumsum([0.0, *widths])
    room_costs = [_PARAGRAPH_END if ends_with_stop(word) else _EARLY_END for word in words]
    return _Line(
        left=left,
        right=left[-1] - left,
        next_word=np.array([*widths, 0.0]),
        room_cost=np.array([0.0, *room_costs]),
        across=np.array([0.0, *map(continuity, words, words[1:]), 0.0]),
        to_next_line=np.array([0.0, *(continuity(word, next_start) for word in words)]),
        from_last_line=np.array([*(continuity(last_end, word) for word in words), 0.0]),
    )


@lru_cache(maxsize=1 << 15)
def _width(word: str) -> float:
    return _SPACE + sum(_WIDTHS.get(c, _CAPITAL if c.isupper() else 1.0) for c in word)
