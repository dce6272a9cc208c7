"""The word lists in `ml/data`."""

from functools import cache
from importlib.resources import files

from ml.text import fold


def data_text(name: str) -> str:
    """The content of a data file."""
    return (files("ml") / "data" / name).read_text(encoding="utf-8")


@cache
def word_list(name: str) -> frozenset[str]:
    """The folded words of a plain list, in which # starts a comment."""
    lines = fold(data_text(name)).splitlines()
    return frozenset(word for line in lines for word in line.partition("#")[0].split())
