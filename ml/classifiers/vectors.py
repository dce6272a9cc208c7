"""fastText and Doc2Vec vectors from the user's own text. One worker keeps them repeatable."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Self

import numpy as np
from gensim.models import Doc2Vec, FastText
from gensim.models.callbacks import CallbackAny2Vec
from gensim.models.doc2vec import TaggedDocument
from gensim.models.doc2vec_inner import train_document_dm
from gensim.models.fasttext import ft_ngram_hashes
from numpy.typing import NDArray
from safetensors.numpy import load_file, save_file

from ml.messages import Progress, gettext_noop

SIZE = 200
BUCKETS = 50_000
_WINDOW = 5
_EPOCHS = 20
_SPREAD = 0.05
_SHORTEST, _LONGEST = 3, 5

Documents = Sequence[list[str]]


class _Report(CallbackAny2Vec):  # type: ignore[misc]
    def __init__(self, stage: str, progress: Progress) -> None:
        self.stage, self.progress, self.done = stage, progress, 0

    def on_epoch_begin(self, model: FastText | Doc2Vec) -> None:
        self.progress(self.stage, self.done, model.epochs)
        self.done += 1


@lru_cache(maxsize=100_000)
def subwords(word: str) -> list[int]:
    """The rows of `subword_vectors` whose mean is the word's vector, even if it was never seen."""
    rows: list[int] = ft_ngram_hashes(word, _SHORTEST, _LONGEST, BUCKETS)
    return rows


def subword_vectors(documents: Documents, seed: int, progress: Progress) -> NDArray[np.float32]:
    """Train fastText, and keep the vectors of its character n-grams."""
    model = FastText(
        documents,
        vector_size=SIZE,
        window=_WINDOW,
        sg=1,
        min_count=1,
        min_n=_SHORTEST,
        max_n=_LONGEST,
        bucket=BUCKETS,
        seed=seed,
        workers=1,
        callbacks=[_Report(gettext_noop("Learning word vectors"), progress)],
    )
    # From little text, all vectors point much the same way. What tells them apart is the rest.
    seen = sorted({row for word in model.wv.index_to_key for row in subwords(word)})
    learnt = model.wv.vectors_ngrams[seen]
    learnt -= learnt.mean(axis=0)
    rows = np.zeros((BUCKETS, SIZE), np.float32)
    rows[seen] = learnt * (_SPREAD / (learnt.std() or 1))
    return rows


@dataclass(frozen=True)
class ParagraphVectors:
    """Doc2Vec's distributed memory model, stored without gensim's pickles."""

    model: Doc2Vec

    @classmethod
    def fit(cls, documents: Documents, seed: int, progress: Progress) -> Self:
        model = _doc2vec(seed)
        tagged = [TaggedDocument(words, [tag]) for tag, words in enumerate(documents)]
        model.build_vocab(tagged)
        report = _Report(gettext_noop("Learning paragraph vectors"), progress)
        model.train(tagged, total_examples=len(tagged), epochs=_EPOCHS, callbacks=[report])
        return cls(model)

    @classmethod
    def load(cls, folder: Path) -> Self:
        counts = json.loads((folder / "doc2vec.json").read_bytes())
        weights = load_file(folder / "doc2vec.safetensors")
        model = _doc2vec(0)
        # The words are in their final order, which sorting them again would upset.
        model.sorted_vocab = 0
        model.build_vocab_from_freq(counts)
        model.wv.vectors[:], model.syn1neg[:] = weights["words"], weights["output"]
        return cls(model)

    def save(self, folder: Path) -> None:
        known = self.model.wv
        counts = {word: int(known.get_vecattr(word, "count")) for word in known.index_to_key}
        (folder / "doc2vec.json").write_text(json.dumps(counts), "utf-8")
        weights = {"words": known.vectors, "output": self.model.syn1neg}
        save_file(weights, folder / "doc2vec.safetensors")

    def infer(self, words: list[str]) -> list[float]:
        """As gensim's `infer_vector`, whose start depends on the process and on earlier calls."""
        self.model.random.seed(0)
        vector = np.zeros((1, SIZE), np.float32)
        for alpha in np.linspace(self.model.alpha, self.model.min_alpha, _EPOCHS):
            train_document_dm(
                self.model,
                words,
                [0],
                alpha,
                learn_words=False,
                learn_hidden=False,
                doctag_vectors=vector,
                doctags_lockf=np.ones(1, np.float32),
            )
        inferred: list[float] = vector[0].tolist()
        return inferred


def _doc2vec(seed: int) -> Doc2Vec:
    return Doc2Vec(
        dm=1, vector_size=SIZE, window=_WINDOW, min_count=1, epochs=_EPOCHS, seed=seed, workers=1
    )
