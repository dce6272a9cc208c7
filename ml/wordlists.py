"""The word lists in `ml/data`."""

from importlib.resources import files


def data_text(name: str) -> str:
    """The content of a data file."""
    return (files("ml") / "data" / name).read_text(encoding="utf-8")
