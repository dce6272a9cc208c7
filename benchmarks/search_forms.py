"""Recall and precision of search against the gold lemmas of a treebank.

    python -m benchmarks.search_forms DATA [--part dev|test] [--errors]

Each lemma of a noun, name, adjective or verb is a query (a verb by its stem), and each word of the
treebank is a document. A hit is right if the word has that lemma in its sentence.
"""

import argparse
import gzip
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ml.turkish.forms import Vocabulary, forms_among
from ml.turkish.words import skeleton, words

_CONTENT = {"NOUN", "PROPN", "ADJ", "VERB"}


class Token(NamedTuple):
    word: str
    lemma: str
    kind: str


class Score(NamedTuple):
    queries: int
    missed: Counter[tuple[str, str]]
    wrong: Counter[tuple[str, str]]
    right: int

    @property
    def recall(self) -> float:
        return self.right / (self.right + self.missed.total())

    @property
    def precision(self) -> float:
        return self.right / (self.right + self.wrong.total())


def read_tokens(data: Path, part: str) -> Iterator[Token]:
    """Where the treebank splits a written word, the word has the lemma of its first part."""
    with gzip.open(data / "treebank" / f"tr_boun-ud-{part}.conllu.gz", "rt") as lines:
        written, covered = "", range(0)
        for line in lines:
            if not line[0].isdigit():
                covered = range(0)
                continue
            number, form, lemma, kind, *_ = line.split("\t")
            if "-" in number:
                first, last = map(int, number.split("-"))
                written, covered = form, range(first, last + 1)
            elif int(number) not in covered[1:]:
                word, stem = words(written if int(number) in covered else form), words(lemma)
                if len(word) == len(stem) == 1:
                    yield Token(word[0], stem[0], kind)


def vocabulary_of(forms: Iterable[str]) -> Vocabulary:
    ordered = sorted((skeleton(form), form) for form in forms)

    def words_from(start: str) -> list[str]:
        first, last = (bisect_left(ordered, (key, "")) for key in (start, start + "\U0010ffff"))
        return [form for _, form in ordered[first:last]]

    return words_from


def score(tokens: list[Token], find: Callable[[Vocabulary, str], Iterable[str]]) -> Score:
    lemmas: dict[str, Counter[str]] = defaultdict(Counter)
    forms: dict[str, set[str]] = defaultdict(set)
    for word, lemma, _ in tokens:
        lemmas[word][lemma] += 1
        forms[lemma].add(word)
    vocabulary = vocabulary_of(lemmas)
    queries = {token.lemma for token in tokens if token.kind in _CONTENT}
    missed, wrong, right = Counter[tuple[str, str]](), Counter[tuple[str, str]](), 0
    for query in queries:
        found = set(find(vocabulary, query))
        right += sum(lemmas[word][query] for word in found)
        wrong.update({(query, w): lemmas[w].total() - lemmas[w][query] for w in found})
        missed.update({(query, word): lemmas[word][query] for word in forms[query] - found})
    return Score(len(queries), +missed, +wrong, right)


def _exact(_: Vocabulary, query: str) -> list[str]:
    return [query]


def _prefix(vocabulary: Vocabulary, query: str) -> list[str]:
    return [word for word in vocabulary(skeleton(query)) if word.startswith(query)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--part", choices=["dev", "test"], default="test")
    parser.add_argument("--errors", action="store_true", help="list the most frequent ones")
    options = parser.parse_args()
    tokens = list(read_tokens(options.data, options.part))
    print("| Matching | Queries | Recall | Precision |\n|---|---|---|---|")
    for name, find in (
        ("The word alone", _exact),
        ("Its beginning", _prefix),
        ("Mercek", forms_among),
    ):
        result = score(tokens, find)
        print(f"| {name} | {result.queries:,} | {result.recall:.3f} | {result.precision:.3f} |")
    if options.errors:
        for title, errors in ("Missed", result.missed), ("Wrong", result.wrong):
            print(f"\n{title}:", *(f"{q}>{w}:{n}" for (q, w), n in errors.most_common(300)))


if __name__ == "__main__":
    main()
