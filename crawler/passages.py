"""Finding a record's passages in the text that the archive stores."""

from functools import cached_property

from ml.text import Span, normalize


class PassageFinder:
    def __init__(self, given: str, stored: str) -> None:
        self._given, self._stored = given, stored

    def find(self, span: Span) -> Span | None:
        """The same words in the stored text, or None if they are not there."""
        if self._given == self._stored:
            return span
        start, end = (len(normalize(self._given[:offset])) for offset in span)
        if self._normalised == self._stored:
            return Span(start, end) if start < end else None
        # A repeat of an article that was repaired or corrected, or is laid out otherwise.
        words = _letters(self._normalised[start:end])
        letters, expected = _letters(self._stored), len(_letters(self._normalised[:start]))
        before, after = (
            letters.rfind(words, 0, expected + len(words)),
            letters.find(words, expected),
        )
        found = [at for at in (before, after) if at >= 0]
        if not words or not found:
            return None
        first = min(found, key=lambda at: abs(at - expected))
        return Span(self._offsets[first], self._offsets[first + len(words) - 1] + 1)

    @cached_property
    def _normalised(self) -> str:
        return normalize(self._given)

    @cached_property
    def _offsets(self) -> list[int]:
        return [offset for offset, letter in enumerate(self._stored) if letter.isalnum()]


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))
