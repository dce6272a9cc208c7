"""The lexicon as a value: groups, watch words and patterns."""

import tomllib
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Literal, TypeAlias, TypeVar

from pydantic import BaseModel, ConfigDict

from ml.messages import gettext_noop
from ml.wordlists import data_text

Family: TypeAlias = Literal["agnostic", "specific", "pre", "post", "misleading"]

FAMILIES: dict[str, str] = {
    "agnostic": gettext_noop("A turn of phrase that is often used against groups"),
    "specific": gettext_noop("A phrase that is often used against this group"),
    "pre": gettext_noop("A hostile word right before the group's name"),
    "post": gettext_noop("A hostile word right after the group's name"),
    "misleading": gettext_noop("A sign of ordinary reporting, such as a quotation or sport"),
}

MAX_DEGREE: dict[str, int] = {"agnostic": 5, "specific": 4, "pre": 5, "post": 5, "misleading": 4}


class _Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Group(_Value):
    """People whom hate speech may target. `queues`: naming them sends an article to volunteers."""

    slug: str
    name_tr: str
    name_en: str
    spellings: tuple[str, ...]
    exceptions: tuple[str, ...] = ()
    queues: bool = True


class WatchWord(_Value):
    """A word that often comes with hate speech, but names no group."""

    text: str
    queues: bool = True


class Pattern(_Value):
    """A phrase that speaks for hate speech or, if misleading, against it."""

    family: Family
    degree: int
    text: str
    groups: tuple[str, ...] = ()
    """The slugs of the groups that it is about. Empty means any."""


class Lexicon(_Value):
    """Everything that is looked for in a text."""

    groups: tuple[Group, ...] = ()
    watch_words: tuple[WatchWord, ...] = ()
    patterns: tuple[Pattern, ...] = ()


@cache
def starter_lexicon() -> Lexicon:
    """The lexicon that a new installation begins with."""
    parts = ("groups", "watch_words", "patterns")
    return Lexicon.model_validate(
        {part: tomllib.loads(data_text(f"{part}.toml"))[part] for part in parts}
    )


T = TypeVar("T")


def per_lexicon(build: Callable[[Lexicon], T]) -> Callable[[Lexicon], T]:
    """Cache by a lexicon's value, without hashing it again while it is the same object."""
    by_value = lru_cache(maxsize=8)(build)
    latest: tuple[Lexicon, T] | None = None

    def built(lexicon: Lexicon) -> T:
        nonlocal latest
        pair = latest
        if pair is None or pair[0] is not lexicon:
            pair = latest = lexicon, by_value(lexicon)
        return pair[1]

    return built
