"""Repair what OCR has damaged, and judge what is left."""

import re
from dataclasses import dataclass
from typing import Literal

from ml.ocr.columns import reorder_columns
from ml.ocr.criteria import Thresholds, measure
from ml.ocr.hyphens import broken_words, rejoin_words
from ml.ocr.languages import is_foreign
from ml.ocr.reading import read_sentences
from ml.ocr.spelling import Reading, Speller
from ml.text import Span
from ml.turkish.sentences import unwrap

Status = Literal["clean", "damaged", "joined", "foreign"]

_CHUNK = re.compile(r"\S+")


@dataclass(frozen=True)
class Quality:
    """The verdict on one text. All but `joined` describe it as it is after repair."""

    status: Status
    score: float
    """The mean log10 probability per character of its sentences. Higher is better."""
    failed: tuple[str, ...]
    """Keys of `CRITERIA`."""
    repaired: str | None
    """With columns in order and broken words rejoined, or None if there was nothing to mend."""
    unreadable: bool
    """A person could not read it as Turkish. This, not the status, is what quarantines."""


@dataclass(frozen=True)
class OcrFilter:
    """A language model with the thresholds that were calibrated for it."""

    speller: Speller
    thresholds: Thresholds

    def assess(self, text: str) -> Quality:
        """Repair a text where that is possible, and judge it."""
        reordered = reorder_columns(text)
        mended = rejoin_words(reordered or text, self.speller)
        repaired = unwrap(mended) if reordered or mended != text else None
        turkish, foreign = self._by_language(repaired or text)
        failed = ["joined_columns"] if reordered else []
        if sum(s.length for s in foreign) > sum(s.length for s in turkish):
            score = measure(turkish + foreign).mean_sentence_score
            return Quality("foreign", score, (*failed, "foreign_text"), repaired, unreadable=True)
        if turkish:
            failed += self.thresholds.failed(turkish)
            score = measure(turkish).mean_sentence_score
            unreadable = bool(failed) and self.thresholds.is_unreadable(turkish)
        elif any(map(str.isalnum, text)):
            score, unreadable = self.thresholds.clean.mean_sentence_score, False
        else:
            failed.append("no_words")
            score, unreadable = self.thresholds.limits.worst_sentence_score, True
        status: Status = "joined" if reordered else "damaged" if failed else "clean"
        return Quality(status, score, tuple(failed), repaired, unreadable)

    def damaged_spans(self, text: str) -> list[Span]:
        """The anomalous words and sentences of this very text, in order and without overlap."""
        mendable = {
            offset
            for start, match in broken_words(text, self.speller)
            for offset in (match.start("tail"), *range(start - 2, start + 1))
        }
        spans = []
        for span, reading in read_sentences(text, self.speller):
            if self.thresholds.is_anomalous(reading):
                spans.append(span)
            elif reading.anomalous:
                spans += [
                    Span(*chunk.span())
                    for chunk in _CHUNK.finditer(text, *span)
                    if self.speller.read(chunk[0]).anomalous and chunk.start() not in mendable
                ]
        return spans

    def _by_language(self, text: str) -> tuple[list[Reading], list[Reading]]:
        """A quotation in another language is no damage, so the criteria don't see it."""
        turkish: list[Reading] = []
        foreign: list[Reading] = []
        for (start, end), reading in read_sentences(text, self.speller):
            other = self.thresholds.is_suspect(reading) and is_foreign(text[start:end])
            (foreign if other else turkish).append(reading)
        return turkish, foreign
