"""The discourse features of Hüsünbeyi (2020), §4.4: othering, imperatives and reported speech."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from ml.discourse.clauses import words
from ml.discourse.imperatives import imperatives
from ml.discourse.othering import RULES, othering_rules, stance
from ml.discourse.reported import REPORTING_VERBS, ReportingVerb, reporting_verbs
from ml.mentions import Mention
from ml.messages import gettext_noop
from ml.text import Span
from ml.turkish.reading import read
from ml.turkish.sentences import sentences

__all__ = [
    "FEATURE_NAMES",
    "KINDS",
    "RULES",
    "Discourse",
    "discourse_features",
    "find_discourse",
]

Kind: TypeAlias = Literal["othering", "imperative", "reported"]

KINDS: dict[str, str] = {
    "othering": gettext_noop("Us and them"),
    "imperative": gettext_noop("An order"),
    "reported": gettext_noop("Reported speech"),
}

FEATURE_NAMES = (*(verb.name for verb in REPORTING_VERBS), *(f"{kind} ratio" for kind in KINDS))


class Discourse(NamedTuple):
    """A sentence of one kind. A sentence may be of several."""

    kind: Kind
    start: int
    end: int
    cues: tuple[str, ...] = ()
    """What shows it: keys of `RULES`, the imperative words, or the reporting verbs."""
    subjective: bool = False
    """Whether a reporting verb carries the writer's judgement."""


def find_discourse(text: str, mentions: Sequence[Mention]) -> list[Discourse]:
    """The marked sentences in reading order. The first call loads Zemberek, in seconds."""
    reading, spans = read(text), sentences(text)
    name_starts = {reading.own(Span(start, end)).start for _, start, end in mentions}
    split = [words(reading, reading.own(span), name_starts) for span in spans]
    stances = [stance(sentence) for sentence in split]
    verbs: dict[int, list[ReportingVerb]] = defaultdict(list)
    for verb, word in reporting_verbs(reading):
        start = reading.original(word).start
        verbs[bisect_right(spans, start, key=lambda span: span.start) - 1].append(verb)
    found = []
    for at, span in enumerate(spans):
        if rules := othering_rules(stances, at):
            found.append(Discourse("othering", *span, tuple(rules)))
        if orders := imperatives(split[at]):
            found.append(Discourse("imperative", *span, tuple(orders)))
        if said := verbs.get(at):
            names = tuple(dict.fromkeys(verb.name for verb in said))
            found.append(Discourse("reported", *span, names, any(v.subjective for v in said)))
    return found


def discourse_features(text: str, found: Sequence[Discourse]) -> list[float]:
    """Feature set 2: 1 or 0 for each reporting verb, then each kind's share of the sentences."""
    used = {cue for item in found if item.kind == "reported" for cue in item.cues}
    total = max(1, len(sentences(text)))
    return [
        *(float(verb.name in used) for verb in REPORTING_VERBS),
        *(sum(item.kind == kind for item in found) / total for kind in KINDS),
    ]
