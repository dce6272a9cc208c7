"""Zemberek's word tokens, without running its slow lexer on ordinary words.

No token holds white space, so each chunk between spaces can be read alone. One rule reads a
word with punctuation around it, which is nearly every chunk, and another two words with a mark
between them. The rest go to the lexer.
"""

import re
from functools import cache

from ml.text import Span
from ml.turkish import zemberek

_WORD_TYPES = {"Word", "WordWithSymbol", "WordAlphanumerical", "UnknownWord"}

_LONGEST = 200
"""The lexer's time can grow with the square of a chunk, so longer ones are read in pieces."""

_LETTER = "[a-zA-ZçğıöşüâîûÇĞİÖŞÜÂÎÛ]"
_MARKS = "-()\"“”'‘’«»,;!?…"
_PLAIN = re.compile(
    rf"""[{_MARKS}]*+
    (?: (?! [ILVCDMX]+\b | www | http )
        (?P<word> {_LETTER}{{2,}}+ (?:-{_LETTER}++)? (?:['’]{_LETTER}++)? )
      | [0-9]++ (?:[.,][0-9]++)? (?:['’]{_LETTER}++)? )
    (?P<stop> \.(?!\.\.) )? [{_MARKS}.:]*+""",
    re.VERBOSE,
)
_WORD = rf"(?! [ILVCDMX]+\b | www | http ) {_LETTER}{{2,}}+"
_ONE_WORD = re.compile(_WORD, re.VERBOSE)
_PAIR = re.compile(
    rf"""({_WORD}) (?: [,/"”] | (?P<stop>\.)(?=[A-ZÇĞİÖŞÜ]) ) ({_WORD})""", re.VERBOSE
)

# The lexer remembers its steps only for the first 368 code points, and is far slower on the rest
# and at the end of its input. So it is shown characters that it reads alike, and a closing space.
_STAND_INS = str.maketrans("’“”‘…™℠", '\'""{{{{')
_BEYOND = re.compile("[^\0-\u016f]")


def word_tokens(chunk: str) -> list[str]:
    """The words in a stretch of text that has no white space.

    Abbreviations, numbers, addresses, hashtags and emoticons are no words.
    """
    if plain := _PLAIN.fullmatch(chunk):
        word, stop = plain.groups()
        return [] if not word or (stop and word + stop in _abbreviations()) else [word]
    if not _has_letter(chunk):
        return []
    if pair := _PAIR.fullmatch(chunk):
        first, stop, second = pair.groups()
        if not (stop and first + stop in _abbreviations()):
            return [first, second]
    found = []
    for offset in range(0, len(chunk), _LONGEST):
        piece = chunk[offset : offset + _LONGEST]
        spans = lexed_words(_BEYOND.sub("é", piece.translate(_STAND_INS)) + " ")
        found += [piece[start:end] for start, end in spans]
    return list(filter(_has_letter, found))


def without_stop(chunk: str) -> str:
    """A word and a full stop have the same tokens as the word, unless they are an abbreviation."""
    if chunk[-1:] == "." and _ONE_WORD.fullmatch(chunk, 0, len(chunk) - 1):
        return chunk if chunk in _abbreviations() else chunk[:-1]
    return chunk


def lexed_words(text: str) -> list[Span]:
    """Where Zemberek's lexer sees a word, be it one without a letter."""
    with zemberek.LOCK:
        found = zemberek.library().TurkishTokenizer.DEFAULT.tokenize(text)
    return [Span(token.start, token.end + 1) for token in found if token.type_.name in _WORD_TYPES]


def _has_letter(text: str) -> bool:
    return any(map(str.isalpha, text))


@cache
def _abbreviations() -> frozenset[str]:
    lexer = zemberek.library().tokenization.antlr.turkish_lexer.TurkishLexer
    return frozenset(word for word in lexer.abbreviations if word[:-1].isalpha())
