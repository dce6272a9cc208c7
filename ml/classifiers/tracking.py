"""Progress through a loop."""

from collections.abc import Iterable, Iterator
from operator import length_hint
from typing import TypeVar

from ml.messages import Progress

T = TypeVar("T")


def tracked(items: Iterable[T], stage: str, progress: Progress) -> Iterator[T]:
    """Yield the items, and report every fiftieth."""
    total = length_hint(items)
    for done, item in enumerate(items):
        if done % 50 == 0:
            progress(stage, done, total)
        yield item
