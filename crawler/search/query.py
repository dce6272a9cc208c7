"""The query language. Whatever is typed means something: stray marks are passed over."""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from crawler.search.store import LONGEST_PHRASE
from ml.text import normalize
from ml.turkish.words import words

LONGEST_QUERY = 1000
"""Characters. What comes after them is not read."""

_SHORTEST_BEGINNING = 3
_DEEPEST = 20
_QUOTES = '"“”„«»'
_SINGLE_QUOTED = re.compile(r"(?<![^\s(|=\-−–])['‘](?=\w)(.+?)['’](?!\w)")
"""Unlike an apostrophe, the opening mark follows no letter, and the closing one precedes none."""
_TOKEN = re.compile(
    rf"""(?P<minus> [-−–](?=[^\s\-−–]) )
       | (?P<mark> [()|] )
       | (?P<exact> = )?
         (?: [{_QUOTES}] (?P<quoted> [^{_QUOTES}]* ) [{_QUOTES}]? | (?P<bare> [^\s()|{_QUOTES}]+ ) )
    """,
    re.VERBOSE,
)
_OPERATORS = {"NOT": "-", "AND": "&", "VE": "&"} | dict.fromkeys(("OR", "or", "VEYA", "veya"), "|")


class Word(NamedTuple):
    text: str
    reach: Literal["forms", "exact", "beginning"] = "forms"


@dataclass(frozen=True)
class Phrase:
    """Words that follow one another. Most phrases have just one."""

    words: tuple[Word, ...]


@dataclass(frozen=True)
class Every:
    parts: tuple["Query", ...]


@dataclass(frozen=True)
class Either:
    parts: tuple["Query", ...]


@dataclass(frozen=True)
class Without:
    part: "Query"


Query = Phrase | Every | Either | Without
_Tokens = deque[Query | str]


def parse(typed: str) -> Query | None:
    """None if there is no word in it."""
    typed = normalize(typed[:LONGEST_QUERY])
    if not any(mark in typed for mark in _QUOTES):  # or they may stand within a quotation
        typed = _SINGLE_QUOTED.sub(r'"\1"', typed)
    return _every(deque(_tokens(typed)), depth=0)


def wanted(query: Query | None, excluded: bool = False) -> Iterator[Phrase]:
    """The phrases for which an article may be found, and so are worth showing in it."""
    match query:
        case Phrase() if not excluded:
            yield query
        case Without(part):
            yield from wanted(part, not excluded)
        case Every(parts) | Either(parts):
            for part in parts:
                yield from wanted(part, excluded)


def _tokens(typed: str) -> Iterator[Query | str]:
    for token in _TOKEN.finditer(typed):
        if token["minus"] or token["mark"]:
            yield token["mark"] or "-"
        elif token[0] in _OPERATORS:
            yield _OPERATORS[token[0]]
        else:
            chunks = (token["quoted"] or token["bare"] or "").split()
            found = [word for chunk in chunks for word in _words(chunk, bool(token["exact"]))]
            # A long quotation is looked for in overlapping stretches.
            starts = range(0, max(len(found) - 1, 1), LONGEST_PHRASE - 1) if found else ()
            stretches = [Phrase(tuple(found[at : at + LONGEST_PHRASE])) for at in starts]
            # Marks alone still take the place of a word, so that a minus before them ends there.
            yield _joined(Every, [*stretches]) or "&"


def _words(chunk: str, exact: bool) -> list[Word]:
    exact = exact or chunk.startswith("=")
    found = [Word(text, "exact" if exact else "forms") for text in words(chunk)]
    is_open = chunk.rstrip(",;.:!?").endswith("*")
    if found and is_open and len(found[-1].text) >= _SHORTEST_BEGINNING:
        found[-1] = Word(found[-1].text, "beginning")
    return found


def _every(tokens: _Tokens, depth: int) -> Query | None:
    parts: list[Query | None] = []
    while tokens:
        if tokens[0] == ")":
            tokens.popleft()
            if depth:
                break
        else:
            parts.append(_either(tokens, depth))
    return _joined(Every, parts)


def _either(tokens: _Tokens, depth: int) -> Query | None:
    parts = [_one(tokens, depth)]
    while tokens and tokens[0] == "|":
        tokens.popleft()
        parts.append(_one(tokens, depth))
    return _joined(Either, parts)


def _one(tokens: _Tokens, depth: int) -> Query | None:
    excluded = False
    while tokens and tokens[0] == "-":
        tokens.popleft()
        excluded = True
    if not tokens or tokens[0] in (")", "|"):
        return None
    token = tokens.popleft()
    if not isinstance(token, str):
        return Without(token) if excluded else token
    group = _every(tokens, depth + 1) if token == "(" and depth < _DEEPEST else None  # noqa: S105
    return Without(group) if excluded and group else group


def _joined(kind: type[Every] | type[Either], parts: list[Query | None]) -> Query | None:
    present = tuple(dict.fromkeys(part for part in parts if part))
    return kind(present) if len(present) > 1 else next(iter(present), None)
