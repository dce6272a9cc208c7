"""Zemberek's tokens, without running its slow lexer on ordinary words.

No token holds white space, so each chunk between spaces can be read alone. One rule reads a
word or a number with punctuation around it, which is nearly every chunk. The rest go to the lexer.
"""

import re
from functools import cache, lru_cache

from ml.turkish import zemberek

Token = tuple[str, str]
"""The text of a token and the name of its type in Zemberek, such as `Word` or `Number`."""

_LONGEST = 200
"""The lexer's time grows with the square of a chunk, so longer ones are read in pieces."""

_LETTER = "[a-zA-ZçğıöşüâîûÇĞİÖŞÜÂÎÛ]"
_PLAIN = re.compile(
    rf"""([("“‘'«]*)
    (?: (?![ILVCDMX]+\b) ({_LETTER}{{2,}}) | ([0-9]+) )
    (['’]{_LETTER}+)?
    ([)"”’'»]*[,;:!?]?|[)"”’»]*\.[)"”’»]*)""",
    re.VERBOSE,
)
_OTHER_SCRIPT = re.compile("[^\0-\u017f\u2000-\u2122]+")


def tokens(text: str) -> list[Token]:
    """The tokens of a text. Unlike in Zemberek, every kind of white space separates them."""
    return [token for chunk in text.split() for token in chunk_tokens(chunk)]


def chunk_tokens(chunk: str) -> list[Token]:
    """The tokens of a stretch of text that has no white space."""
    if plain := _PLAIN.fullmatch(chunk):
        opening, word, number, suffix, closing = plain.groups("")
        # A full stop may belong to an ordinal number or to an abbreviation.
        if closing[:1] != "." or suffix or not (number or word + "." in _abbreviations()):
            kind = "Number" if number else "WordWithSymbol" if suffix else "Word"
            found = [(word + number + suffix, kind)]
            if opening or closing:
                return [*_punctuation(opening), *found, *_punctuation(closing)]
            return found
    if _OTHER_SCRIPT.fullmatch(chunk):
        return [(chunk, "UnknownWord")]
    pieces = (chunk[start : start + _LONGEST] for start in range(0, len(chunk), _LONGEST))
    return [token for piece in pieces for token in _lex(piece)]


def _punctuation(marks: str) -> list[Token]:
    return [(mark, "Punctuation") for mark in marks]


@lru_cache(maxsize=1 << 14)
def _lex(chunk: str) -> tuple[Token, ...]:
    with zemberek.LOCK:
        found = zemberek.library().TurkishTokenizer.DEFAULT.tokenize(chunk)
    return tuple((token.content, token.type_.name) for token in found)


@cache
def _abbreviations() -> frozenset[str]:
    return frozenset(zemberek.library().tokenization.antlr.turkish_lexer.TurkishLexer.abbreviations)
