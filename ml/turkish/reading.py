"""A text as its reader sees it: whole words, with the way back to their offsets."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from functools import cached_property, lru_cache

from ml.text import Span, fold

MAX_WORD_LENGTH = 60
_MAX_GAP = 40

_INVISIBLE = "\u00ad\u200b-\u200f\u2060\ufeff"
_IRREGULAR = re.compile(
    rf"""[-‐‑¬\u0300-\u036fʼ\x91-\x94ﬀ-ﬄ{_INVISIBLE}]
    (?: (?<=\w[-‐‑¬\u00ad]) (?P<line_end> [ \t]{{0,9}} (?:\r\n?|\n) [ \t]{{0,40}} ) (?=\w)
      | (?<=[\u0300-\u036f][-‐‑¬\u00ad]) (?P<line_end_after_mark> \r\n?|\n ) (?=\w)
      | (?<=[\u0300-\u036f]) (?P<marks> [\u0300-\u036f]* )
      | (?<![-‐‑¬]) )""",
    re.VERBOSE,
)
# The four control characters are Windows quotation marks that were read as Latin-1.
_QUOTES = dict(zip("ʼ\x91\x92\x93\x94", "'‘’“”", strict=True))
_LOOSE_APOSTROPHE = re.compile(rb"'(?:(?<![^ ']')|(?![^ ']))")
_NEXT_WORD = re.compile(rb" {1,%d}([^ ]{1,%d})(?![^ ])" % (_MAX_GAP, MAX_WORD_LENGTH))
_TOUCH = re.compile(r"""[^\S\n]*(?:["“”«»'‘’]{1,2}|[-‐‑])?[^\S\n]*\n?[^\S\n]*""")
_STOP = re.compile(r"[.!?…](?!\d)|\n\s*\n")
_OPENING = re.compile(r"""[.!?…:\n•*|]|(?:\s|^)["“«'‘(–—-]+$""")
_TURKISH_LETTER = re.compile("[çğıöşüÇĞİÖŞÜ]")
_NEARBY = 200


def _plain(character: str) -> int:
    folded = unicodedata.normalize("NFD", fold(character).replace("ı", "i"))[0]
    if folded == "'" or "a" <= folded <= "z":
        return ord(folded)
    return ord("#" if character.isalpha() else " ")


_PLAIN = bytes(_plain(bytes([byte]).decode("cp1254", "replace")) for byte in range(256))


def skeleton(text: str) -> bytes:
    """One byte per code point: letters in lower-case ASCII, apostrophes, and spaces for the rest.

    It is only for finding words fast. Whether a word matches is decided on its `fold`.
    """
    return _LOOSE_APOSTROPHE.sub(b" ", text.encode("cp1254", "replace").translate(_PLAIN))


class Reading:
    """The text with accents composed, invisible marks dropped and broken words joined.

    Spans are into `self.text` until `original` takes them back.
    """

    def __init__(self, original: str) -> None:
        self._mended: list[Span] = []
        self._sources: list[Span] = []
        pieces, done, length = [], 0, 0
        for match in _IRREGULAR.finditer(original):
            start, replacement = _mend(match, done)
            if replacement is not None:
                pieces += [original[done:start], replacement]
                length += start - done
                self._mended.append(Span(length, length + len(replacement)))
                self._sources.append(Span(start, match.end()))
                length += len(replacement)
                done = match.end()
        self.text = "".join([*pieces, original[done:]])
        self.skeleton = skeleton(self.text)

    def original(self, span: Span) -> Span:
        """The same stretch in the text as it was given."""
        return _carry(span, self._mended, self._sources) if self._mended else span

    def own(self, span: Span) -> Span:
        """The inverse of `original`."""
        return _carry(span, self._sources, self._mended) if self._mended else span

    def __getitem__(self, span: Span) -> str:
        return self.text[span.start : span.end]

    def neighbour(self, word: Span, step: int) -> Span | None:
        """The next word (step 1) or the one before (step -1), unless it is far away."""
        if step > 0:
            match = _NEXT_WORD.match(self.skeleton, word.end)
            return Span(*match.span(1)) if match else None
        length = len(self.skeleton)
        match = _NEXT_WORD.match(self._backwards, length - word.start)
        return Span(length - match.end(), length - match.start(1)) if match else None

    def touching(self, word: Span, step: int) -> Span | None:
        """The neighbour, if only space, a quotation mark or a hyphen lies between."""
        other = self.neighbour(word, step)
        if other and ((gap := self.between(word, other)) == " " or _TOUCH.fullmatch(gap)):
            return other
        return None

    def in_sentence(self, word: Span, step: int) -> Span | None:
        """The neighbour, unless a sentence ends between the two."""
        other = self.neighbour(word, step)
        return other if other and not _STOP.search(self.between(word, other)) else None

    def between(self, one: Span, other: Span) -> str:
        """What separates two words, which may come in either order."""
        return self.text[min(one.end, other.end) : max(one.start, other.start)]

    def words_between(self, one: Span, other: Span, most: int) -> int:
        """How many words separate two spans, counting no further than `most`."""
        start, end = min(one.end, other.end), max(one.start, other.start)
        if end - start > most * _MAX_GAP:
            return most
        return min(most, len(self.skeleton[start:end].split()))

    def opens(self, word: Span) -> bool:
        """Whether any word would have a capital here: a sentence, line or quotation begins."""
        before = self.neighbour(word, -1)
        return before is None or bool(_OPENING.search(self.between(before, word)))

    def nearby(self, word: Span) -> str:
        """A few lines around a word, which show how its writer types."""
        return self.text[max(0, word.start - _NEARBY) : word.end + _NEARBY]

    def has_turkish_letters(self, word: Span) -> bool:
        """Whether the writer of this passage had a Turkish keyboard."""
        return bool(_TURKISH_LETTER.search(self.nearby(word)))

    @cached_property
    def _backwards(self) -> bytes:
        return self.skeleton[::-1]


@lru_cache(maxsize=4)
def read(text: str) -> Reading:
    """The reading of a text, shared by the analyses that follow each other on it."""
    return Reading(text)


def _mend(match: re.Match[str], done: int) -> tuple[int, str | None]:
    """Where an irregularity starts, and what is read in its place (None: leave it)."""
    text, start = match.string, match.start()
    if match.lastgroup == "marks":
        if start == done:
            return start, ""
        # Sorting a long run of marks is slow, and no letter has more than two.
        return start - 1, unicodedata.normalize("NFC", text[start - 1] + match[0][:2])[0]
    if match.lastgroup:
        # "Türk-\nYunan" is two words, and "1914-\n18" two numbers.
        last, first = text[start - 1], text[match.end()]
        joins = first.islower() or (first.isupper() and not last.islower())
        return start, "" if joins and not last.isdigit() else None
    if match[0] in _QUOTES:
        return start, _QUOTES[match[0]]
    return start, unicodedata.normalize("NFKC", match[0]) if match[0].isalpha() else ""


def _carry(span: Span, here: list[Span], there: list[Span]) -> Span:
    """Move a span between two texts that differ only in these pairs of stretches."""
    start, end = span
    if (i := bisect_right(here, start, key=lambda edit: edit.start) - 1) >= 0:
        start = there[i].start if start < here[i].end else there[i].end + start - here[i].end
    if (i := bisect_left(here, end, key=lambda edit: edit.start) - 1) >= 0:
        end = there[i].end + max(0, end - here[i].end)
    return Span(start, end)
