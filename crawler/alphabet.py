"""Turkish alphabetical order, which neither SQLite nor `sorted` knows."""

from ml.text import fold

_ORDER = str.maketrans({"ç": "c~", "ğ": "g~", "ı": "h~", "ö": "o~", "ş": "s~", "ü": "u~"})


def alphabetical(term: object) -> str:
    """A sort key that puts ç after c, and not after z."""
    return fold(str(term)).translate(_ORDER)
