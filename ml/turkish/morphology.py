"""A word's possible analyses, by Zemberek, without its slow choice among them."""

from functools import cache, lru_cache
from importlib import import_module
from importlib.resources import files
from typing import Any, NamedTuple

from ml.turkish import zemberek

_ID, _REFERENCE = 0, 7
_LONGEST_WORD = 40
_PERSONS = frozenset(["A1sg", "A2sg", "A3sg", "A1pl", "A2pl", "A3pl"])


class Analysis(NamedTuple):
    """One way to read a word, in Zemberek's names for morphemes."""

    lemma: str
    proper: bool
    morphemes: tuple[str, ...]
    last: tuple[str, ...]
    """The morphemes since the last derivation, beginning with the word's part of speech."""

    @property
    def person(self) -> str | None:
        """Whom a finite verb or a predicate agrees with, such as "A1pl"."""
        if self.last[0] not in ("Verb", "Ques"):
            return None
        return next((morpheme for morpheme in self.last if morpheme in _PERSONS), None)


@lru_cache(maxsize=100_000)
def analyses(word: str) -> frozenset[Analysis]:
    """The analyses of a folded word: a set, because Zemberek's order varies from run to run."""
    if not 0 < len(word) <= _LONGEST_WORD:
        return frozenset()
    with zemberek.LOCK:
        return frozenset(map(_plain, _analyzer().analyze(word.replace("'", ""))))


@cache
def _analyzer() -> Any:
    zemberek.library()
    tactics = import_module("zemberek.morphology.morphotactics").TurkishMorphotactics(_lexicon())
    analysis = import_module("zemberek.morphology.analysis.rule_based_analyzer")
    return analysis.RuleBasedAnalyzer.instance(tactics)


def _lexicon() -> Any:
    """Zemberek's dictionary. Its own loader searches the whole file for each cross-reference."""
    module = import_module("zemberek.morphology.lexicon.root_lexicon")
    table = (files("zemberek") / "resources" / "lexicon.csv").read_text(encoding="utf-8")
    rows = [line.split("\t") for line in table.splitlines()]
    items = [module.DictionaryReader.make_dict_item_from_line(row) for row in rows]
    by_id = {row[_ID]: item for row, item in zip(rows, items, strict=True)}
    for row, item in zip(rows, items, strict=True):
        if row[_REFERENCE] != "null":
            item.set_reference_item(by_id[row[_REFERENCE]])
    return module.RootLexicon(items)


def _plain(analysis: Any) -> Analysis:
    morphemes = analysis.get_morphemes()
    names = tuple(morpheme.id_ for morpheme in morphemes)
    derived = max((i + 1 for i, m in enumerate(morphemes) if m.derivational_), default=0)
    proper = analysis.item.secondary_pos.name in ("ProperNoun", "Abbreviation")
    return Analysis(analysis.item.lemma, proper, names, names[derived:] or names)
