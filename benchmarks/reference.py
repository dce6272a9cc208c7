"""The text part of the reference pipeline: Uludoğan et al. (2024), run the plain way.

One article at a time goes through Zemberek's sentence extractor and tokenizer, a KenLM call for
each word, and one regular expression for each group and each pattern. The 5-gram, the thresholds
and the lexicon are Mercek's own, so only the method differs.
"""

import re
from typing import NamedTuple

from ml.lexicon import Lexicon
from ml.lexicon.checks import read_pattern, read_spelling
from ml.lexicon.matcher import WINDOW
from ml.lexicon.syntax import GROUP_KINDS, Line
from ml.ocr import OcrFilter
from ml.ocr.criteria import measure
from ml.ocr.spelling import Reading
from ml.text import fold
from ml.turkish import zemberek
from ml.turkish.tokens import lexed_words


class Result(NamedTuple):
    """What the reference pipeline hands to its classifier."""

    failed: tuple[str, ...]
    groups: list[str]
    pattern_counts: list[int]


class ReferencePipeline:
    """Call it with an article."""

    def __init__(self, lexicon: Lexicon, ocr: OcrFilter) -> None:
        self._ocr = ocr
        self._extractor = zemberek.library().TurkishSentenceExtractor()
        spellings = {
            group.slug: "|".join(_expression(read_spelling(line)) for line in group.spellings)
            for group in lexicon.groups
        }
        self._groups = {slug: re.compile(rf"\b(?:{line})") for slug, line in spellings.items()}
        names = "|".join(spellings.values())
        self._patterns = [re.compile(_expression(read_pattern(p), names)) for p in lexicon.patterns]

    def __call__(self, text: str) -> Result:
        return Result(self.filter(text), *self.search(text))

    def filter(self, text: str) -> tuple[str, ...]:
        """The criteria that an article fails."""
        paragraphs = text.split("\n")
        sentences = (
            s for paragraph in paragraphs for s in self._extractor.from_paragraph(paragraph)
        )
        readings = [reading for reading in map(self._read, sentences) if reading.words]
        if not readings:
            return ("no_words",)
        return self._ocr.thresholds.failed(measure(readings), sum(r.words for r in readings))

    def search(self, text: str) -> tuple[list[str], list[int]]:
        """The groups that an article names, and how often each pattern matches."""
        folded = fold(text)
        groups = [slug for slug, spelling in self._groups.items() if spelling.search(folded)]
        return groups, [len(pattern.findall(folded)) for pattern in self._patterns]

    def _read(self, sentence: str) -> Reading:
        words = [fold(sentence[start:end]) for start, end in lexed_words(sentence)]
        scores = [self._ocr.speller.log_probability(word) for word in words]
        limit = self._ocr.thresholds.word_score
        anomalous = sum(s / (len(word) + 1) < limit for s, word in zip(scores, words, strict=True))
        return Reading(sum(scores), sum(map(len, words)) + len(words), len(words), anomalous)


def _expression(line: Line, names: str = "") -> str:
    """Each stem with any ending, and `names` where a group's name stands.

    So as not to flatter Mercek, it is quick rather than strict: it starts at its first literal,
    because a word boundary or the list of names in front makes `re` many times slower.
    """
    parts: list[str] = []
    for slot in line.slots:
        stems = [re.escape(term.stem) for term, *_ in slot.options if term.stem]
        start = names if slot.has(*GROUP_KINDS) else "|".join(stems)
        word = rf"(?:{start})[\w']*"
        gap = rf"(?:\W+[\w']+){{0,{WINDOW}}}?" if slot.after_gap else ""
        if parts:
            parts.append(rf"(?:{gap}\W+{word}){'?' if slot.optional else ''}")
        elif stems and not slot.optional:
            parts.append(word)
    return "".join(parts)
