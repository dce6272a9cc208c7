"""Imperatives, in the second person (gel, gelin) and the third (gelsin).

Many have a twin: koyun is also a sheep, and yaz the summer. Such a word counts only where a
verb stands, and only if its verb is common enough beside the twin.
"""

import re
from enum import IntEnum
from functools import cache, lru_cache

from ml.discourse.clauses import Word, ends_clause
from ml.turkish.morphology import Analysis, analyses

_MARKED = re.compile(r"(s[ıiuü]n(l[ae]r)?|m[ae]y[ıi]n([ıi]z)?|s[ae]n([ıi]z)?[ae])$")
_SURELY_NOT = re.compile(
    r"..([dt][ıiuü][mk]?|m[ıiuü]ş|yor(um|uz)?|[ae]c[ae]k|(?<!n)l[ae]r[ıi]?|[dt][ae]n|[ıi]nd[ae])$"
)
_QUOTING = re.compile(r"diye|de(di|miş|r|me|n[di])|diyo")
_PARTICLES = frozenset(["bakalım", "bakayım", "hadi", "haydi", "hele", "artık", "lütfen", "gitsin"])
_QUESTION = re.compile(r"m[ıiuü](s[ıiuü]n([ıiuü]z)?|y[ıiuüdm].*)?")


class _Odds(IntEnum):
    """How likely a word is an imperative, before its place is known."""

    NONE = 0
    SLIGHT = 1
    FAIR = 2
    SURE = 3


def imperatives(sentence: list[Word]) -> list[str]:
    """The imperatives of a sentence."""
    return [word.folded for at, word in enumerate(sentence) if _is_imperative(sentence, at)]


def _is_imperative(sentence: list[Word], at: int) -> bool:
    word = sentence[at]
    opens = at == 0 or sentence[at - 1].after != " "
    following = sentence[at + 1].folded if at + 1 < len(sentence) else ""
    closes = ends_clause(sentence, at) or following in _PARTICLES or _QUOTING.match(following)
    if not (opens or closes or _MARKED.search(word.folded)):
        return False
    if word.names_group or "'" in word.folded or _SURELY_NOT.search(word.folded):
        return False
    odds = _odds(word.folded)
    if not odds:
        return False
    if word.typed.istitle() and not opens:
        return odds is _Odds.SURE and _in_headline(sentence)
    if odds is _Odds.SURE:
        return True
    if "!" in word.after or (_QUOTING.match(following) and following != "diye"):
        return not word.typed.istitle() or odds is _Odds.FAIR
    return odds is _Odds.FAIR and at == len(sentence) - 1 and "?" not in word.after


def _in_headline(sentence: list[Word]) -> bool:
    return all(not word.typed.islower() for word in sentence)


@lru_cache(maxsize=100_000)
def _odds(word: str) -> _Odds:
    ways = analyses(word)
    orders = [way for way in ways if "Imp" in way.last and not _far_fetched_order(way)]
    if not orders:
        return _Odds.NONE
    twins = [way for way in ways if "Imp" not in way.last and not _far_fetched_twin(way)]
    if any(way.person and "Zero" not in way.morphemes for way in twins):
        return _Odds.NONE
    frequency = _frequencies()
    share = max(frequency.get(way.lemma, 0.0) for way in orders) / frequency.get(word, 1e-8)
    if not twins:
        return _Odds.SURE if share >= 0.02 or word not in frequency else _Odds.SLIGHT
    if any("Inf2" in way.morphemes for way in twins):
        return _Odds.SLIGHT
    return _Odds.FAIR if share >= 0.3 else _Odds.SLIGHT if share >= 0.05 else _Odds.NONE


def _far_fetched_order(way: Analysis) -> bool:
    """Nobody says "be written!", or coins a verb from a noun in order to give an order."""
    bare = "A2sg" in way.last
    return bare and (way.morphemes[0] != "Verb" or "Pass" in way.morphemes)


def _far_fetched_twin(way: Analysis) -> bool:
    """Zemberek reads most words in -n as "your ...", and knows a name for almost any word."""
    return way.proper or "P2sg" in way.morphemes


@cache
def _frequencies() -> dict[str, float]:
    from wordfreq import get_frequency_dict

    return get_frequency_dict("tr")
