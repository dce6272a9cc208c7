"""Imperatives, in the second person (gel, gelin) and the third (gelsin).

Many have a twin: koyun is also a sheep, and yaz the summer. Such a word counts only where a
verb stands, and only if its verb is common enough beside the twin.
"""

import re
from enum import IntEnum
from functools import cache, lru_cache

from ml.discourse.clauses import Word, pauses
from ml.turkish.morphology import Analysis, analyses

_MARKED = re.compile(r"(s[ıiuü]n(l[ae]r)?|m[ae]y[ıi]n([ıi]z)?|s[ae]n([ıi]z)?[ae])$")
_POLITE = re.compile(r"y?[ıiuü]n([ıiuü]z)?$")
_QUOTING = re.compile(r"diye[nr]|diyo|de(di|miş|r(di|ler|ken)?$)")
_AFTER_VERB = re.compile(
    r"bakalım|bakayım|hay?di|hele|artık|lütfen|gitsin|beni|bana|biz[ie]|(bu|şu|o)n(u|a|ları)"
)
_BEFORE_NOUN = frozenset(["bir", "bu", "şu", "her", "en", "çok", "daha"])
_OBJECT = re.compile(r"..(([ny]|l[ae]r)[ıiuüae]|[dt][ae]n)$")


class _Odds(IntEnum):
    """How likely a word is an imperative, before its place is known."""

    NONE = 0
    SLIGHT = 1
    FAIR = 2
    GOOD = 3
    """Its twins are rare, or have a case ending, so they seldom stand before a pause."""
    SURE = 4


def imperatives(sentence: list[Word]) -> list[str]:
    """The imperatives of a sentence."""
    found = []
    for at, word in enumerate(sentence):
        # Most words have no verb in them, and never reach Zemberek.
        at_edge = at == 0 or pauses(sentence, at)
        if _may_be_verb(word.folded) or (at_edge and _POLITE.search(word.folded)):
            odds = _odds(word.folded)
            if odds and not word.names_group and _fits(sentence, at, odds):
                found.append(word.folded)
    return found


def _fits(sentence: list[Word], at: int, odds: _Odds) -> bool:
    """The weaker the odds, the more the word's place must speak for a verb."""
    word = sentence[at]
    before = sentence[at - 1] if at else None
    after = sentence[at + 1] if at + 1 < len(sentence) else None
    opens = before is None or before.after != " "
    if _is_name(word, before, after) or (word.folded == "satın" and word.after == " "):
        return False  # "satın almak" is to buy
    if odds is _Odds.SURE:
        return True
    if "!" in word.after or (after and _QUOTING.match(after.folded)):
        return odds > _Odds.SLIGHT or not opens
    if odds is _Odds.SLIGHT or "?" in word.after or (before and before.folded in _BEFORE_NOUN):
        return False
    if after is None or _AFTER_VERB.fullmatch(after.folded):
        return True
    if not pauses(sentence, at) and after.folded not in ("ve", "ki"):
        return False
    has_object = before is not None and not opens and bool(_OBJECT.search(before.folded))
    # The subject of a subordinate clause is a genitive, and often has a comma: "Bu buluşun, ..."
    subject = "," in word.after and not opens and word.folded.endswith("n")
    return has_object or (odds is _Odds.GOOD and not subject)


def _is_name(word: Word, before: Word | None, after: Word | None) -> bool:
    """Dursun is a man, and AŞ a company, unless a capital is called for anyway."""
    if word.typed.islower() or (word.typed.isupper() and (before or after or word).typed.isupper()):
        return False
    runs_on = after is not None and word.after == " " and after.typed.istitle()
    if not runs_on and (before is None or before.after != " "):
        return False
    return _odds(word.folded) < _Odds.SURE or any(way.proper for way in analyses(word.folded))


@lru_cache(maxsize=100_000)
def _odds(word: str) -> _Odds:
    if "'" in word or word == "de":
        return _Odds.NONE
    ways = analyses(word)
    orders = [way for way in ways if "Imp" in way.last and not _far_fetched_order(way)]
    twins = [way for way in ways if "Imp" not in way.last and not _far_fetched_twin(way)]
    if not orders or any(way.person and "Zero" not in way.morphemes for way in twins):
        return _Odds.NONE
    if word.endswith(("ma", "me")) and any("Inf2" in way.morphemes for way in twins):
        # "yapma" is "don't" if "yapmayın" is common too, while "soruşturma" is a noun.
        polite = _frequency(f"{word}yın") + _frequency(f"{word}yin")
        return _Odds.FAIR if polite > 0.05 * _frequency(word) else _Odds.NONE
    share = max(_frequency(way.lemma) for way in orders) / max(_frequency(word), 1e-9)
    marked = bool(_MARKED.search(word))
    polite = any("A2pl" in way.last for way in orders)
    if not twins:
        sure = marked or polite or (share >= 0.03 and len(word) > 2)
        return _Odds.SURE if sure else _Odds.GOOD
    if marked and (share >= 0.5 or not _frequency(word)):
        return _Odds.SURE
    if share >= 0.3:
        return _Odds.FAIR if any(_is_everyday(way, word) for way in twins) else _Odds.GOOD
    return _Odds.SLIGHT if share >= 0.05 or not _frequency(word) else _Odds.NONE


@lru_cache(maxsize=200_000)
def _may_be_verb(word: str) -> bool:
    """Whether the word, less an imperative's ending, is the stem of a verb in use."""
    if _MARKED.search(word):
        return True
    polite = _POLITE.sub("", word)
    stems = {
        word,
        polite,
        f"{polite}y",
        re.sub("d$", "t", polite),
        re.sub("^([dy])i$", r"\1e", polite),
        re.sub("m[ae]$", "", word),
    }
    endings = ("mak", "mek", "dı", "di", "du", "dü", "tı", "ti", "tu", "tü", "sun", "sın")
    return any(_frequency(stem + end) for stem in stems for end in endings)


def _is_everyday(twin: Analysis, word: str) -> bool:
    """Whether the twin is an adjective, or a noun in real use, with no ending on it."""
    has_plural = _frequency(f"{word}lar") + _frequency(f"{word}ler") > 0
    return twin.lemma == word and (twin.morphemes[0] != "Noun" or has_plural)


def _far_fetched_order(way: Analysis) -> bool:
    """Nobody says "be written!", or coins a verb from a noun in order to give an order."""
    bare = "A2sg" in way.last
    return bare and (way.morphemes[0] != "Verb" or "Pass" in way.morphemes)


def _far_fetched_twin(way: Analysis) -> bool:
    """Zemberek reads most words in -n as "your ...", and knows a name for almost any word."""
    archaic = "Opt" in way.last and "A2sg" in way.last  # denesin as "may you be said"
    return way.proper or archaic or "P2sg" in way.morphemes


def _frequency(word: str) -> float:
    return _frequencies().get(word, 0.0)


@cache
def _frequencies() -> dict[str, float]:
    from wordfreq import get_frequency_dict

    return get_frequency_dict("tr")
