"""TF-IDF of word 1-2-grams and character 2-5-grams.

scikit-learn's vectorizer cuts every word into character n-grams each time that it meets it.
Here that is done once a word, which is what makes pre-labelling an archive quick.
"""

import json
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, pairwise
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file, save_file
from scipy import sparse

from ml.text import ascii_fold, normalize

MAX_NGRAMS = 400_000
_FLOORS = (500, 5000)
"""Added to the squared length of the words and of the characters, or a caption of three words
would count each as much as a sentence counts ten, and raise false alarms."""

_WORD = re.compile(r"\w+|[^\w\s]")


def words(text: str) -> list[str]:
    """Words and marks in plain letters, since scans and keyboards lose dots and cedillas.

    Papers disagree on "Ermeni'yi" and "Ermeniyi", so both are one.
    """
    return _WORD.findall(ascii_fold(normalize(text)).replace("'", "").replace("\u0307", ""))


class Ngrams:
    """Turns texts into rows, with the words and the characters each scaled to a length below 1."""

    def __init__(self, vocabularies: list[list[str]], idf: NDArray[np.float32]) -> None:
        self._vocabularies = vocabularies
        self._idf = idf
        self._word_ids, self._char_ids = (
            {gram: column for column, gram in enumerate(grams)} for grams in vocabularies
        )
        self._spelling = lru_cache(maxsize=200_000)(
            lambda word: _ids(_char_grams(word), self._char_ids)
        )

    @classmethod
    def fit(cls, texts: Sequence[str]) -> Self:
        documents = [words(text) for text in texts]
        word_counts = Counter(chain.from_iterable(map(_word_grams, documents)))
        char_counts: Counter[str] = Counter()
        for word, count in Counter(chain.from_iterable(documents)).items():
            for gram in _char_grams(word):
                char_counts[gram] += count
        vocabularies = [
            [gram for gram, count in counts.most_common(MAX_NGRAMS) if count > 1]
            for counts in (word_counts, char_counts)
        ]
        counter = cls(vocabularies, np.empty(0, np.float32))
        frequency = np.concatenate([part.count_nonzero(0) for part in counter._count(documents)])
        idf = 1 + np.log((1 + len(texts)) / (1 + frequency))
        return cls(vocabularies, idf.astype(np.float32))

    @classmethod
    def load(cls, folder: Path) -> Self:
        vocabularies = json.loads((folder / "ngrams.json").read_bytes())
        return cls(vocabularies, load_file(folder / "ngrams.safetensors")["idf"])

    def save(self, folder: Path) -> None:
        (folder / "ngrams.json").write_text(json.dumps(self._vocabularies), "utf-8")
        save_file({"idf": self._idf}, folder / "ngrams.safetensors")

    def transform(self, texts: Sequence[str]) -> sparse.csr_array:
        parts = self._count([words(text) for text in texts])
        idfs = np.split(self._idf, [len(self._word_ids)])
        for part, idf, floor in zip(parts, idfs, _FLOORS, strict=True):
            part.data = (1 + np.log(part.data)) * idf[part.indices]
            squares = sparse.csr_array((part.data**2, part.indices, part.indptr), part.shape)
            part.data /= np.repeat(np.sqrt(squares.sum(axis=1) + floor), np.diff(part.indptr))
        return sparse.hstack(parts, format="csr")

    def _count(self, documents: list[list[str]]) -> list[sparse.csr_array]:
        distinct = {word: row for row, word in enumerate(sorted(set(chain(*documents))))}
        uses = _matrix([_ids(document, distinct) for document in documents], len(distinct))
        spellings = _matrix([self._spelling(word) for word in distinct], len(self._char_ids))
        grams = [_ids(_word_grams(document), self._word_ids) for document in documents]
        word_counts = _matrix(grams, len(self._word_ids))
        word_counts.sum_duplicates()
        return [word_counts, uses @ spellings]


def _word_grams(document: list[str]) -> list[str]:
    # Five letters stand in for a Turkish stem, and pairs of whole words seldom come twice.
    stems = [word[:5] for word in document]
    return [*stems, *map(" ".join, pairwise(stems))]


def _char_grams(word: str) -> list[str]:
    padded = f" {word} "
    return [padded[i : i + n] for n in range(2, 6) for i in range(len(padded) - n + 1)]


def _ids(grams: Iterable[str], columns: dict[str, int]) -> NDArray[np.int32]:
    return np.array([i for i in map(columns.get, grams) if i is not None], np.int32)


def _matrix(rows: list[NDArray[np.int32]], width: int) -> sparse.csr_array:
    columns = np.concatenate([np.empty(0, np.int32), *rows])
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    return sparse.csr_array(
        (np.ones(len(columns), np.float32), columns, starts), (len(rows), width)
    )
