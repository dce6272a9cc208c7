"""How well each kind of model does, and `auto` on each data set."""

from itertools import compress
from pathlib import Path

from benchmarks.classifiers.bench import NEGATIVES, Bench
from benchmarks.classifiers.tables import header, row
from ml.classifiers import MODELS
from ml.lexicon import starter_lexicon
from ml.mentions import find_mentions

_SCORES = ("Macro F1", "Precision", "Recall", "Brier", "Harmless passed on at 95% recall")


def kinds(bench: Bench) -> None:
    header(f"On hate_tweets/{bench.split}", "Model", *_SCORES, "Training, CPU s")
    for name, kind in MODELS.items():
        if name != "auto":
            options = ("--checkpoint", bench.checkpoint) if "checkpoint" in kind.options else ()
            _scores(bench, f"`{name}`", bench.model(name, "hate_tweets", *options), "hate_tweets")


def tweets(bench: Bench) -> None:
    title = f"Trained on hate_tweets and {NEGATIVES} news, on {bench.split}"
    header(title, "Model", *_SCORES, "Training, CPU s", "News flagged", "Of that which queues")
    news, lexicon = bench.news[NEGATIVES:], starter_lexicon()
    queuing = {group.slug for group in lexicon.groups if group.queues}
    queued = [any(m.group in queuing for m in find_mentions(r.text, lexicon)) for r in news]
    for name in ("auto", "linear"):
        model = bench.model(name, "tweets_and_news")
        flags = bench.flags(model, news)
        parts = (flags, list(compress(flags, queued)))
        alarms = (f"{sum(part) / len(part):.2%} of {len(part):,}" for part in parts)
        _scores(bench, f"`{name}`", model, "hate_tweets", *alarms)


def offence(bench: Bench) -> None:
    header(f"On offenseval_tr/{bench.split}", "Model", *_SCORES, "Training, CPU s")
    for name in ("auto", "linear"):
        _scores(bench, f"`{name}`", bench.model(name, "offenseval_tr"), "offenseval_tr")


def long_articles(bench: Bench) -> None:
    title = f"On long_articles/{bench.split}, trained without `passage`"
    header(title, "Model", "Macro F1", "First evidence overlaps", "Training, CPU s")
    for name in ("auto", "linear"):
        model = bench.model(name, "long_articles")
        scores = bench.evaluate(model, bench.records("long_articles"))
        overlap = f"{scores['evidence_overlap']:.1%}"
        row(f"`{name}`", scores["macro_f1"], overlap, bench.training_seconds(model))


def _scores(bench: Bench, label: str, model: Path, name: str, *more: str) -> None:
    scores = bench.evaluate(model, bench.records(name))
    row(
        label,
        *(scores[key] for key in ("macro_f1", "precision", "recall", "brier")),
        f"{scores['passed_on_at_95_recall']:.1%}",
        bench.training_seconds(model),
        *more,
    )
