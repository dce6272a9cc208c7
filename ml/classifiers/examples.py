"""From labelled articles to labelled passages.

No passage of a harmless article is hateful, but of a hateful article we know only that some
passage is. Findings narrow it down. Where doubt remains, a quick linear model that has not seen
the article says which passages are the likely ones, and every kind of model learns from those.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ml.classifiers.ngrams import Ngrams
from ml.classifiers.passages import Passage, candidates, cut
from ml.classifiers.regression import log_odds, regress
from ml.classifiers.tracking import tracked
from ml.lexicon import Lexicon
from ml.messages import Progress, gettext_noop
from ml.records import Record

ROUNDS = 2
FOLDS = 3
SHARPNESS = 2.0
MAX_PER_BAG = 4
MIN_WEIGHT = 0.05


class Bag(NamedTuple):
    """Passages of which at least one is hateful, or none is."""

    passages: list[Passage]
    hateful: bool
    article: int


class Examples(NamedTuple):
    """Passages to learn from. The weights of those from one bag add up to 1."""

    passages: list[Passage]
    truth: NDArray[np.bool_]
    weights: NDArray[np.float64]
    suspicion: NDArray[np.float64]
    """The log-odds from a linear model that had not seen the article."""

    def disguised(self, *, keep_slurs: bool = False) -> "Examples":
        return self._replace(passages=[p.disguised(keep_slurs=keep_slurs) for p in self.passages])

    def only(self, rows: NDArray[np.intp]) -> "Examples":
        passages = [self.passages[row] for row in rows]
        return Examples(passages, self.truth[rows], self.weights[rows], self.suspicion[rows])


@dataclass
class TrainingData:
    """What a scorer learns from."""

    train: Sequence[Record]
    dev: Sequence[Record]
    lexicon: Lexicon
    progress: Progress

    @cached_property
    def examples(self) -> tuple[Examples, Examples]:
        """The train and the dev examples. Lazy, so that a wrong checkpoint is refused at once."""
        stage = gettext_noop("Cutting articles into passages")
        bags = [
            Bag(passages, bool(record.hateful), article)
            for article, record in enumerate(
                tracked([*self.train, *self.dev], stage, self.progress)
            )
            for passages in suspects(record, cut(record, self.lexicon))
        ]
        train = [bag for bag in bags if bag.article < len(self.train)]
        dev = bags[len(train) :]
        logits = _suspicion(train, dev, self.progress)
        return _likeliest(train, logits[: len(train)]), _likeliest(dev, logits[len(train) :])


def suspects(record: Record, passages: list[Passage]) -> list[list[Passage]]:
    """For each thing that is known of an article, the passages that it may be true of."""
    scored = candidates(passages)
    if not record.hateful:
        return [scored]
    found = [
        candidates([p for p in passages if p.span and p.span.start < end and start < p.span.end])
        for start, end in record.passages
    ]
    for finding in record.findings:
        if finding.in_title:
            found.append([passage for passage in passages if not passage.span])
        elif not finding.passages and not record.spans:
            found.append([passage for passage in scored if finding.group in passage.groups])
    return [list(bag) for bag in dict.fromkeys(map(tuple, found)) if bag] or [scored]


def _suspicion(train: list[Bag], dev: list[Bag], progress: Progress) -> list[NDArray[np.float64]]:
    """Log-odds for the passages of each bag, from models that never saw its article or `dev`."""
    bags = train + dev
    sizes = [len(bag.passages) for bag in bags]
    starts = np.cumsum(sizes)[:-1]
    priors = np.array([passage.prior for bag in bags for passage in bag.passages])
    logits = priors.copy()
    rounds = ROUNDS if max(sizes) > 1 else 1

    stage = gettext_noop("Finding the telling passages")
    progress(stage, 0, rounds * FOLDS)
    texts = [passage.disguised().text for bag in bags for passage in bag.passages]
    in_train = np.arange(len(texts)) < sum(sizes[: len(train)])
    features = Ngrams.fit(texts[: in_train.sum()]).transform(texts)
    truth = np.repeat([bag.hateful for bag in bags], sizes)
    folds = np.repeat(_folds(bags), sizes)
    for round_ in range(rounds):
        weights = np.concatenate([_shares(part) for part in np.split(logits, starts)])
        for fold in range(FOLDS):
            held = folds == fold
            seen = in_train & ~held & (weights > 0)
            coefficients = regress(features[seen], truth[seen], weights[seen])
            logits[held] = log_odds(features[held], coefficients) + priors[held]
            progress(stage, round_ * FOLDS + fold + 1, rounds * FOLDS)
    return np.split(logits, starts)


def _folds(bags: list[Bag]) -> list[int]:
    """Deal out the articles class by class, so that every fold has both."""
    articles = sorted({(bag.hateful, bag.article) for bag in bags})
    folds = {article: rank % FOLDS for rank, (_, article) in enumerate(articles)}
    return [folds[bag.article] for bag in bags]


def _shares(logits: NDArray[np.float64]) -> NDArray[np.float64]:
    """Divide a bag's weight among its few most suspect passages."""
    shares: NDArray[np.float64] = np.exp(SHARPNESS * (logits - logits.max()))
    shares[np.argsort(-shares, kind="stable")[MAX_PER_BAG:]] = 0
    shares[shares < MIN_WEIGHT] = 0
    shares /= shares.sum()
    return shares


def _likeliest(bags: list[Bag], logits: list[NDArray[np.float64]]) -> Examples:
    rows = [
        (passage, bag.hateful, share, logit)
        for bag, part in zip(bags, logits, strict=True)
        for passage, share, logit in zip(bag.passages, _shares(part), part, strict=True)
        if share
    ]
    passages, *columns = zip(*rows, strict=True)
    return Examples(list(passages), *map(np.array, columns))
