"""Reported speech, found by its verb."""

import tomllib
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ml.lexicon.checks import read_spelling
from ml.lexicon.matcher import Matcher
from ml.text import Span, fold
from ml.turkish.morphology import Analysis, analyses
from ml.turkish.reading import Reading
from ml.wordlists import data_text

# "... belirten Bakan", "... diyerek", "... söyleyip", "... anlatırken"
_NON_FINITE = frozenset(["PresPart", "ByDoingSo", "AfterDoingSo", "While"])


class ReportingVerb(NamedTuple):
    """A verb of saying. A subjective one adds the journalist's judgement, as "accuse" does."""

    name: str
    line: str
    subjective: bool = False


REPORTING_VERBS = tuple(
    ReportingVerb(**verb) for verb in tomllib.loads(data_text("reporting_verbs.toml"))["verbs"]
)


def reporting_verbs(reading: Reading) -> Iterator[tuple[ReportingVerb, Span]]:
    """Each verb that reports, in reading order. The noun "açıklama" does not."""
    for verb, _, words in _matcher().find(reading):
        _, term, span = words[-1]
        word = fold(reading[span])
        ways = analyses(word)
        # Zemberek knows no word that was typed without its Turkish letters.
        unknown = not ways and word.isascii() and not reading.has_turkish_letters(span)
        if word != term.stem and (unknown or any(map(_reports, ways))):
            yield verb, span


def _reports(way: Analysis) -> bool:
    if way.morphemes[0] != "Verb" or {"Neg", "Imp", "Opt", "Zero"}.intersection(way.morphemes):
        return False
    return way.person is not None or not _NON_FINITE.isdisjoint(way.morphemes)


@cache
def _matcher() -> Matcher[ReportingVerb]:
    return Matcher((verb, read_spelling(verb.line)) for verb in REPORTING_VERBS)
