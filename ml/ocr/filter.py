"""Repair what OCR has damaged, and judge what is left."""

import re
from dataclasses import dataclass, replace
from itertools import chain
from typing import Literal

from ml.ocr.columns import reorder_columns
from ml.ocr.criteria import Thresholds, measure
from ml.ocr.hyphens import find_breaks
from ml.ocr.languages import is_foreign
from ml.ocr.legibility import is_legible
from ml.ocr.reading import read_sentences
from ml.ocr.spelling import Reading, Speller
from ml.text import Span
from ml.turkish.sentences import unwrap

Status = Literal["clean", "damaged", "joined", "foreign"]

_CHUNK = re.compile(r"\S+")
_SPACES = re.compile("  +")


@dataclass(frozen=True)
class Quality:
    """The verdict on one text. The criteria judge it as it is after repair."""

    status: Status
    score: float
    """The mean log10 probability per character of its sentences. Higher is better."""
    failed: tuple[str, ...] = ()
    """Keys of `CRITERIA`."""
    repaired: str | None = None
    """With columns in order and broken words rejoined, or None if there was nothing to mend."""
    unreadable: bool = False
    """A person could not read it as Turkish. This, not the status, is what quarantines."""


@dataclass(frozen=True)
class OcrFilter:
    """A language model with the thresholds that were calibrated for it."""

    speller: Speller
    thresholds: Thresholds

    def assess(self, text: str) -> Quality:
        """Repair a text where that is possible, and judge it."""
        reordered = reorder_columns(text)
        ordered = reordered or text
        breaks = list(find_breaks(ordered, self.speller))
        if not reordered and all(found.is_compound for found in breaks):
            return self._judge(text)
        repaired = _reflow(ordered, [found.gap for found in breaks])
        quality = self._judge(repaired)
        if quality.status == "foreign":
            # Repair knows only Turkish, so it can't be trusted here.
            return quality
        if reordered:
            quality = replace(quality, status="joined", failed=("joined_columns", *quality.failed))
        return replace(quality, repaired=repaired)

    def damaged_spans(self, text: str) -> list[Span]:
        """The anomalous words and sentences of this very text, in order and without overlap."""
        # Each half of a broken word looks anomalous, but a reader has no trouble with it.
        halves = {
            at
            for found in find_breaks(text, self.speller)
            for at in (found.gap.start - 1, found.gap.end)
        }
        spans = []
        for span, reading in read_sentences(text, self.speller):
            if self.thresholds.is_anomalous(reading):
                spans.append(span)
            else:
                spans += [
                    Span(*chunk.span())
                    for chunk in _CHUNK.finditer(text, *span)
                    if self.speller.is_anomalous(chunk[0])
                    and halves.isdisjoint(range(*chunk.span()))
                ]
        return spans

    def _judge(self, text: str) -> Quality:
        thresholds = self.thresholds
        sentences = read_sentences(text, self.speller)
        if not sentences:
            if any(map(str.isalnum, text)):
                return Quality("clean", thresholds.clean.mean_sentence_score)
            score = thresholds.limits.worst_sentence_score
            return Quality("damaged", score, ("no_words",), unreadable=True)
        # A quotation in another language is no damage, so the criteria don't see it.
        own: list[Reading] = []
        foreign: list[Reading] = []
        for (start, end), reading in sentences:
            is_other = thresholds.is_suspect(reading) and is_foreign(text[start:end])
            (foreign if is_other else own).append(reading)
        if foreign and self._is_mostly(foreign, own):
            score = measure(foreign + own).mean_sentence_score
            return Quality("foreign", score, ("foreign_text",), unreadable=True)
        found = measure(own)
        failed = thresholds.failed(found, words=sum(reading.words for reading in own))
        garbled = bool(failed) and thresholds.is_garbled(found)
        unreadable = garbled and not is_legible(text, self.speller)
        status: Status = "damaged" if failed else "clean"
        return Quality(status, found.mean_sentence_score, failed, unreadable=unreadable)

    def _is_mostly(self, foreign: list[Reading], rest: list[Reading]) -> bool:
        """A text with a fair part in good Turkish is still worth reading."""
        good = sum(reading.length for reading in rest if not self.thresholds.is_suspect(reading))
        doubtful = sum(reading.length for reading in rest) - good
        return sum(reading.length for reading in foreign) > 3 * good + doubtful / 2


def _reflow(text: str, gaps: list[Span]) -> str:
    """Join the lines of each paragraph, and close the gaps."""
    flowed = unwrap(text)
    edges = [0, *chain.from_iterable(gaps), len(text)]
    kept = "".join(flowed[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    return _SPACES.sub(" ", kept)
