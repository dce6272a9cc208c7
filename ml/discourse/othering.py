"""The three othering rules of Hüsünbeyi (2020), §4.4.1.

Turkish marks the person on the verb and the possessor on the noun, so a pronoun is only there
for stress. That same agreement links a pronoun to its head, without a dependency parser.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ml.discourse.clauses import Word, ends_clause, pauses
from ml.messages import gettext_noop
from ml.turkish.morphology import analyses

RULES = {
    "subjects": gettext_noop("“We” is set against “you” or “they”"),
    "objects": gettext_noop("One side acts, and the other side acts on it"),
    "possessives": gettext_noop("“Our”, “your” or “their” is stressed"),
}

REACH = 3
"""The two sides of a contrast are at most this many sentences apart."""
_POSSESSED_WITHIN = 5
_VERB_WITHIN = 40

_SUBJECTS = {
    "ben": {"A1sg"},
    **{pronoun: {"A1pl"} for pronoun in ("biz", "bizler")},
    "sen": {"A2sg"},
    **{pronoun: {"A2pl"} for pronoun in ("siz", "sizler")},
    **{pronoun: {"A3sg", "A3pl"} for pronoun in ("o", "onlar")},
}
_OBJECTS = {
    "1": re.compile(r"beni|bana|benden|benimle|biz(ler)?(i|e|den|imle|le)"),
    "2": re.compile(r"seni|sana|senden|seninle|siz(ler)?(i|e|den|inle|le)"),
    "3": re.compile(r"onlar(ı|a|dan|la)"),
}
_POSSESSORS = {
    "benim": {"P1sg"},
    **{pronoun: {"P1pl"} for pronoun in ("bizim", "bizlerin")},
    "senin": {"P2sg"},
    **{pronoun: {"P2pl"} for pronoun in ("sizin", "sizlerin")},
    "onun": {"P3sg"},
    "onların": {"P3sg", "P3pl"},
}
# After these, the genitive is the postposition's: "bizim için", "onun yerine".
_POSTPOSITIONS = re.compile(r"için(dir)?|gibi\w*|kadar\w*|ile|yerine|üzerine|dışında|sayesinde")
_PRONOUN = re.compile(r"ben|bana|biz|sen|sana|siz|o$|on[lu]")
_AFTER_PRONOUN_O = frozenset(["ise", "da", "bizi", "bize", "beni", "bana"])


class Stance(NamedTuple):
    """The persons ("1", "2", "3") that a sentence stresses with a pronoun."""

    subjects: frozenset[str] = frozenset()
    objects: frozenset[str] = frozenset()
    """Those acted on by the other side: "we" by "you" or "they", and the reverse."""
    possessive: bool = False


def stance(sentence: list[Word]) -> Stance:
    """What one sentence brings to the rules."""
    pronouns = [at for at, word in enumerate(sentence) if _PRONOUN.match(word.folded)]
    subjects, objects = set(), set()
    for at in pronouns:
        word = sentence[at].folded
        if word in _SUBJECTS and _stands_alone(sentence, at):
            subjects |= {p[1] for p in _SUBJECTS[word].intersection(_predicates(sentence, at))}
        for person, forms in _OBJECTS.items():
            if forms.fullmatch(word):
                actor = next(_predicates(sentence, at), None)
                if actor and (actor[1] == "1") != (person == "1"):
                    objects.add(person)
    possessive = any(_possesses(sentence, at) for at in pronouns)
    return Stance(frozenset(subjects), frozenset(objects), possessive)


def othering_rules(stances: Sequence[Stance], at: int) -> list[str]:
    """The keys of the `RULES` that the sentence at this place takes part in."""
    here = stances[at]
    near = stances[max(0, at - REACH) : at + REACH + 1] if here.subjects or here.objects else []
    subjects = {person for other in near for person in other.subjects}
    objects = {person for other in near for person in other.objects}
    holds = {
        "subjects": here.subjects and "1" in subjects and len(subjects) > 1,
        "objects": here.subjects & objects or here.objects & subjects,
        "possessives": here.possessive,
    }
    return [rule for rule in RULES if holds[rule]]


def _stands_alone(sentence: list[Word], at: int) -> bool:
    """Mostly "o" is "that", as in "o gün"."""
    if sentence[at].folded != "o":
        return True
    return pauses(sentence, at) or sentence[at + 1].folded in _AFTER_PRONOUN_O


def _predicates(sentence: list[Word], pronoun: int) -> Iterator[str]:
    """The persons of the verbs that a pronoun may belong to, nearest first."""
    ahead = range(pronoun + 1, min(len(sentence), pronoun + _VERB_WITHIN))
    places = [at for at in ahead if ends_clause(sentence, at) or _before_pronoun(sentence, at)]
    if pronoun and pauses(sentence, pronoun):
        places.append(pronoun - 1)  # "Söyledim ben."
    for at in places:
        ways = [way for way in analyses(sentence[at].folded) if way.person]
        verbal = [way for way in ways if "Zero" not in way.morphemes and "Imp" not in way.last]
        yield from sorted({way.person for way in verbal or ways if way.person})


def _before_pronoun(sentence: list[Word], at: int) -> bool:
    """Clauses are often run together without a comma: "biz çalışıyoruz onlar yiyor"."""
    return sentence[at + 1].folded in _SUBJECTS


def _possesses(sentence: list[Word], at: int) -> bool:
    possessors = _POSSESSORS.get(sentence[at].folded)
    if not possessors or pauses(sentence, at):
        return False
    if _POSTPOSITIONS.fullmatch(sentence[at + 1].folded):
        return False
    return any(
        way.last[0] == "Noun" or "Zero" in way.morphemes
        for word in sentence[at + 1 : at + 1 + _POSSESSED_WITHIN]
        for way in analyses(word.folded)
        if possessors.intersection(way.morphemes)
    )
