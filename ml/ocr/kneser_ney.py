"""Estimate a character 5-gram from counted words, as an ARPA file that KenLM reads.

KenLM's wheels come without its estimator. This is interpolated Kneser-Ney on arrays, with the
three discounts that `lmplz --discount_fallback` uses.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

ORDER = 5
ALPHABET = "abcçdefgğhıijklmnoöpqrsştuüvwxyz'"

_BEGIN, _END = "<", ">"
_SYMBOLS = np.array(sorted(map(ord, _BEGIN + _END + ALPHABET)), dtype=np.uint32)
_DISCOUNTS = np.array([0.0, 0.5, 1.0, 1.5])
_UNKNOWN = -4.0
"""The log probability of a character that no word had."""


class _Grams(NamedTuple):
    """The distinct n-grams of one order. Prefix and suffix index the order below."""

    last: NDArray[np.int64]
    prefix: NDArray[np.int64]
    suffix: NDArray[np.int64]
    occurrences: NDArray[np.int64]


def write_arpa(counts: Mapping[str, int], path: Path) -> None:
    """Model the spelling of these words, which use only `ALPHABET` and count at least once."""
    orders = _count(counts)
    names = [{_BEGIN: "<s>", _END: "</s>"}.get(symbol, symbol) for symbol in map(chr, _SYMBOLS)]
    probabilities, backoffs = _estimate(orders)
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write("\\data\\\n")
        for n, grams in enumerate(orders, start=1):
            file.write(f"ngram {n}={len(grams.last) + (n == 1)}\n")
        spelled = np.array([""], dtype=object)
        for n, grams in enumerate(orders, start=1):
            symbols = np.array([(" " if n > 1 else "\t") + name for name in names], dtype=object)
            spelled = spelled[grams.prefix] + symbols[grams.last]
            lines = _logarithms(probabilities[n - 1], "\n") + spelled
            if n < ORDER:
                lines += _logarithms(backoffs[n], "\t")
            file.write(f"\n\\{n}-grams:" + (f"\n{_UNKNOWN}\t<unk>\t0" if n == 1 else ""))
            file.write("".join(lines) + "\n")
        file.write("\n\\end\\\n")


def _count(counts: Mapping[str, int]) -> list[_Grams]:
    text = _BEGIN + (_END + _BEGIN).join(counts) + _END
    symbols = np.searchsorted(_SYMBOLS, np.frombuffer(text.encode("utf-32-le"), dtype="<u4"))
    lengths = np.fromiter(map(len, counts), dtype=np.int64) + 2
    weights = np.repeat(np.fromiter(counts.values(), dtype=np.int64), lengths)
    depth = np.arange(len(symbols)) - np.repeat(lengths.cumsum() - lengths, lengths)
    orders = []
    # For each position, the index of the n-gram that ends there.
    ending = np.zeros_like(symbols)
    for n in range(1, ORDER + 1):
        at = np.flatnonzero(depth >= n - 1)
        keys = ending[at - 1] * len(_SYMBOLS) + symbols[at]
        totals = np.bincount(keys, weights[at]).astype(np.int64)
        distinct = np.flatnonzero(totals)
        index = (np.cumsum(totals > 0) - 1)[keys]
        suffix = np.empty_like(distinct)
        suffix[index] = ending[at]
        ending[at] = index
        prefix, last = np.divmod(distinct, len(_SYMBOLS))
        orders.append(_Grams(last, prefix, suffix, totals[distinct]))
    return orders


def _estimate(orders: list[_Grams]) -> tuple[list[NDArray[np.float64]], list[NDArray[np.float64]]]:
    """For each order, its probabilities and the share that each context leaves to shorter ones."""
    probabilities, backoffs = [], []
    lower = np.array([1 / (len(orders[0].last) - 1)])
    for n, grams in enumerate(orders, start=1):
        counts = grams.occurrences
        if n < ORDER:
            # Count the characters that come before an n-gram, unless it begins its word.
            before = np.bincount(orders[n].suffix, minlength=len(counts))
            counts = np.where((before > 0) | (n == 1), before, counts)
        discounts = _DISCOUNTS[np.minimum(counts, 3)]
        totals = np.bincount(grams.prefix, counts, len(lower))
        freed = np.bincount(grams.prefix, discounts, len(lower))
        backoff = np.divide(freed, totals, out=np.ones(len(lower)), where=totals > 0)
        own = (counts - discounts) / totals[grams.prefix]
        lower = own + backoff[grams.prefix] * lower[grams.suffix]
        probabilities.append(lower)
        backoffs.append(backoff)
    return probabilities, backoffs


def _logarithms(values: NDArray[np.float64], lead: str) -> NDArray[np.object_]:
    """Format each distinct value once: the starter model is estimated at every start."""
    steps = np.rint(-1000 * np.log10(values)).astype(np.int64)
    texts = [f"{lead}{-step / 1000}" for step in range(steps.max() + 1)]
    formatted: NDArray[np.object_] = np.array(texts, dtype=object)[steps]
    return formatted
