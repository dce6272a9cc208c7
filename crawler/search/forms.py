"""Which of the archive's words a typed word stands for."""

from crawler.search.index import store
from crawler.search.query import Word
from ml.turkish.suffixes import parses
from ml.turkish.words import skeleton


def forms_of(word: Word) -> frozenset[str]:
    if word.reach == "exact":
        return frozenset([word.text])
    near = store().words_from(skeleton(word.text)[:-1])
    return frozenset(form for form in near if parses(form, word.text))
