"""Which of the archive's words a typed word stands for."""

from crawler.search.index import store
from crawler.search.query import Word
from ml.turkish.forms import beginning_with, forms_among


def forms_of(word: Word) -> frozenset[str]:
    match word.reach:
        case "exact":
            return frozenset([word.text])
        case "beginning":
            return beginning_with(store().words_from, word.text)
        case "forms":
            return forms_among(store().words_from, word.text)
