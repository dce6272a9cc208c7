"""Labelled articles in the archive, and versions that are trained on them."""

from crawler.models import Article
from crawler.records import Incoming
from crawler.stories import likeness
from ml.messages import no_progress
from monitor.detection.models import ModelVersion
from monitor.detection.training import retrain
from monitor.intake.pipeline import take_in
from tests.ml.invented import articles

SIZES = {"train": 30, "dev": 9, "test": 9}


def store_labelled(sizes=SIZES, seed=0):
    """A third are hateful, and each is a story of its own."""
    intake = take_in(
        [
            Incoming(
                text=f"{record.text}\nSayı {split} {seed} {record.id}.",
                hateful=record.hateful,
                split=split,
            )
            for split, size in sizes.items()
            for record in articles(size, seed=f"{split}{seed}")
        ]
    )
    # They are made of so few sentences that some would pass for copies.
    for article, _, _ in intake.stored:
        Article.objects.filter(id=article.id).update(cluster=likeness(article.text).cluster)


def newest():
    return ModelVersion.objects.latest("id")


def trained_version(**arguments):
    store_labelled()
    retrain(no_progress, model="linear", **arguments)
    return newest()
