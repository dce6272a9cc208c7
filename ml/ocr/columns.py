"""Find two columns that were read straight across, and put them back in order.

Each line is either whole or has a gutter between two of its words. A Viterbi search picks for
every line at once, by how well each column's words lead into its next line and by how well the
parts fill a column. All scores are log10 odds.
"""

import re
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ml.ocr.bigrams import UNKNOWN, Ids, bigrams
from ml.ocr.hyphens import HYPHENS
from ml.text import fold
from ml.turkish.sentences import wrap_width

Scores = NDArray[np.float64]

_EVIDENCE = 4.0
"""What a block of columns must gain over the straight reading."""

_BLOCK_EDGE = 3.0
"""What it must gain besides for beginning, and for ending, in the middle of the text."""

_LEFT_SHARES = (0.5, 0.42, 0.58, 0.34, 0.66)
_MOST_WORDS = 40
_NARROWEST = 30
_SLACK = 3.0
"""The room that a line leaves on average, in the widths of an ordinary letter."""

_TOLERANCE = 0.06
_SPACE = 0.55
_WIDTHS = dict.fromkeys("iıîIİjlftr.,;:'’‘!()-", 0.55) | dict.fromkeys("mwMW", 1.55)

# How a word ends and how the next begins.
_PLAIN, _STOP, _BROKEN = range(3)
_LOWER, _UPPER, _OTHER = range(3)
_CASE = np.array([[0.1, -0.3, 0.0], [-1.2, 0.5, 0.0], [0.3, -1.0, -1.0]])
_WORD = re.compile(r"\w+(?:'\w+)?")


class _Line(NamedTuple):
    """Arrays over the places for a gutter: before the first word, ..., after the last."""

    left: Scores
    right: Scores
    next_word: Scores
    stops: NDArray[np.bool_]
    inner: Scores
    to_next_line: Scores
    from_last_line: Scores


def reorder_columns(text: str) -> str | None:
    """The text with each left column before its right one, or None if it has no such columns."""
    raw = text.split("\n")
    if wrap_width(raw) is None:
        return None
    numbers = [number for number, line in enumerate(raw) if line.strip()]
    words = [raw[number].split() for number in numbers]
    gutters = _find_gutters(words)
    if not gutters:
        return None
    rows = zip(numbers, words, gutters, strict=True)
    blocks = [list(run) for whole, run in groupby(rows, lambda row: row[2] is None) if not whole]
    parts, done = [], 0
    for block in blocks:
        left = [" ".join(line[:gutter]) for _, line, gutter in block]
        right = [" ".join(line[gutter:]) for _, line, gutter in block]
        parts += [*raw[done : block[0][0]], *filter(None, left + right)]
        done = block[-1][0] + 1
    return "\n".join(parts + raw[done:])


def _find_gutters(words: list[list[str]]) -> list[int | None]:
    lines = _measure(words)
    widths = np.array([line.left[-1] for line in lines])
    full = float(np.median(widths[widths >= 0.7 * np.quantile(widths, 0.9)]))
    if full < _NARROWEST:
        return []
    gain, gutters = max(
        (
            _search(lines, full * share + _SLACK, full * (1 - share) + _SLACK)
            for share in _LEFT_SHARES
        ),
        key=lambda found: found[0],
    )
    return gutters if gain > 0 else []


def _search(lines: list[_Line], left: float, right: float) -> tuple[float, list[int | None]]:
    """The gain of the best reading in columns of these widths, and its gutters.

    A line's states are its places for a gutter, and last of all being whole.
    """
    best = _fit(lines[0], left, right)
    best[:-1] -= _EVIDENCE
    straight, choices = 0.0, []
    for above, below in pairwise(lines):
        steps = best[:, None] + _steps(above, below, left, right)
        choices.append(steps.argmax(axis=0))
        best = steps.max(axis=0) + _fit(below, left, right)
        straight += above.to_next_line[-1]
    states = [int(best.argmax())]
    for choice in reversed(choices):
        states.append(int(choice[states[-1]]))
    path = zip(reversed(states), lines, strict=True)
    return best.max() - straight - 1e-6, [k if k < len(line.left) else None for k, line in path]


def _fit(line: _Line, left: float, right: float) -> Scores:
    """A gutter parts two words that seemed to go together, and may leave a part too wide."""
    overflow = _misfit(line.left - left, left) + _misfit(line.right - right, right)
    return np.append(-line.inner - overflow - 0.3, 0.0)


def _steps(above: _Line, below: _Line, left: float, right: float) -> Scores:
    """The score of going from each state of one line to each state of the next."""
    steps = np.zeros((len(above.left) + 1, len(below.left) + 1))
    # A line ends early only where its paragraph does: else the next word would have fitted.
    most = np.where(above.stops, 1.0, 2.5)
    gap = left - above.left - below.next_word[0]
    steps[1:-1, 1:-1] += (above.to_next_line - np.minimum(_misfit(gap, left), most))[1:, None]
    gaps = right - above.right[:-1, None] - below.next_word[:-1]
    steps[:-2, :-2] += below.from_last_line[:-1] - np.minimum(_misfit(gaps, right), most[-1])
    steps[:-1, [0, -2]] -= 0.5
    straight = above.to_next_line[-1]
    steps[-1, :-1] = straight - _EVIDENCE - _BLOCK_EDGE
    steps[:-1, -1] = straight - _BLOCK_EDGE
    steps[-1, -1] = straight
    return steps


def _misfit(excess: Scores, width: float) -> Scores:
    return (np.maximum(excess, 0) / (_TOLERANCE * width)) ** 2 / 2


def _measure(lines: list[list[str]]) -> list[_Line]:
    words = [word for line in lines for word in line]
    first, last, begins, ends, width = map(np.array, zip(*map(_describe, words), strict=True))

    def continuity(one: Ids, other: Ids) -> Scores:
        scores = (
            0.7 * bigrams().association(last[one], first[other]) + _CASE[ends[one], begins[other]]
        )
        for i in np.flatnonzero(ends[one] == _BROKEN):
            whole = _WORD.findall(fold(words[one[i]][:-1] + words[other[i]]))
            scores[i] += 2.5 * any(word in bigrams().ids for word in whole[-1:])
        return scores

    counts = np.array([len(line) for line in lines])
    stop, every = counts.cumsum(), np.arange(len(words))
    start, final = stop - counts, len(words) - 1
    inner = continuity(every, np.minimum(every + 1, final))
    inner[stop - 1] = 0
    to_next = continuity(every, np.minimum(stop.repeat(counts), final))
    from_last = continuity(start.repeat(counts) - 1, every)
    measured = []
    for part in map(slice, start, stop):
        left = np.append(0, width[part].cumsum())
        measured.append(
            _Line(
                left=left,
                right=left[-1] - left,
                next_word=np.append(width[part], 0),
                stops=np.append(True, ends[part] == _STOP),
                inner=np.append(0, inner[part]),
                to_next_line=np.append(0, to_next[part]),
                from_last_line=np.append(from_last[part], 0),
            )
        )
    return measured


@lru_cache(maxsize=1 << 15)
def _describe(chunk: str) -> tuple[int, int, int, int, float]:
    """Its first and last token in the bigram model, how it begins and ends, and its width."""
    ids = bigrams().ids
    found = _WORD.findall(fold(chunk)) or [""]
    mark = chunk.rstrip("\"'”’»)")[-1:].replace("…", ".")
    letter = chunk.lstrip("\"'“‘«(")[:1]
    last = mark if mark in tuple(".,;:!?") else found[-1]
    ends = _STOP if mark in tuple(".!?:") else _PLAIN
    if chunk[-1] in HYPHENS and chunk[-2:-1].isalpha():
        last, ends = "", _BROKEN
    begins = (
        _LOWER
        if letter.islower()
        else _UPPER
        if chunk.istitle() or (letter.isupper() and not chunk.isupper())
        else _OTHER
    )
    width = _SPACE + sum(_WIDTHS.get(c, 1.35 if c.isupper() else 1.0) for c in chunk)
    return ids.get(found[0], UNKNOWN), ids.get(last, UNKNOWN), begins, ends, width
