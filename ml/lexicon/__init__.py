"""What is looked for in a text, and the lines in which admins write it."""

from ml.lexicon.checks import check_exception, check_pattern, check_spelling, check_watch_word
from ml.lexicon.model import (
    FAMILIES,
    MAX_DEGREE,
    Family,
    Group,
    Lexicon,
    Pattern,
    WatchWord,
    starter_lexicon,
)

__all__ = [
    "FAMILIES",
    "MAX_DEGREE",
    "Family",
    "Group",
    "Lexicon",
    "Pattern",
    "WatchWord",
    "check_exception",
    "check_pattern",
    "check_spelling",
    "check_watch_word",
    "starter_lexicon",
]
