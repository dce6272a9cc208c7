"""The slow part of `ingest`: reading a text. It needs no database, so any process can do it."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from crawler import stories
from crawler.naming import Names, find_names
from crawler.records import Incoming
from crawler.search import index
from ml.lexicon import Lexicon
from ml.ocr import OcrFilter, Quality, load_filter
from ml.text import normalize


class Given(NamedTuple):
    title: str
    text: str
    original_text: str | None = None
    may_repair: bool = False


class Analysis(NamedTuple):
    text: str
    quality: Quality
    names: Names
    likeness: stories.Likeness
    search_entry: str


def given_by(record: Incoming) -> Given:
    # Repair would move the words from under their passages, and an export is repaired already.
    may_repair = not record.passages and record.original_text is None
    return Given(record.title, record.text, record.original_text, may_repair)


def analyse_all(
    texts: Sequence[Given], lexicon: Lexicon, language_model: Path | None
) -> list[Analysis]:
    if not texts:
        return []  # without the second that the filter takes to load
    ocr = load_filter(language_model)
    return [analyse(given, lexicon, ocr) for given in texts]


def analyse(given: Given, lexicon: Lexicon, ocr: OcrFilter) -> Analysis:
    text = normalize(given.text)
    quality = ocr.assess(text)
    if given.original_text:
        as_it_came = ocr.assess(normalize(given.original_text))
        quality = as_it_came if as_it_came.repaired == text else quality
    if quality.repaired and given.may_repair:
        text = quality.repaired
    return Analysis(
        text,
        quality,
        find_names(given.title, text, lexicon),
        stories.likeness(text),
        index.entry(given.title, text),
    )
