"""Invented votes for `benchmarks.agreement`. Import this after `django.setup()`."""

from datetime import timedelta

import numpy as np
from django.core.management import call_command
from django.db import transaction
from django.utils import timezone

from annotation.agreement import JUDGED
from annotation.models import Category, Finding, QueueItem, Verdict, Vote, WithheldSuggestion
from crawler.models import Article, NamedGroup, TargetGroup
from ml.classifiers.calibration import Floats
from monitor.accounts.models import User

CODERS, MONTHS = 40, 24


def fill(size: int, shares: Floats) -> User:
    """Blind articles that each name a group, over two years. Returns an analyst."""
    call_command("migrate", verbosity=0)
    with transaction.atomic():
        coders = User.objects.bulk_create(User(username=f"coder{n}") for n in range(CODERS))
        articles = Article.objects.bulk_create(
            Article(fingerprint=str(n), cluster=str(n), title=f"Haber {n}", text="Söz. " * 400)
            for n in range(size)
        )
        _vote_on(articles, coders, shares)
        for month, part in enumerate(np.array_split(np.arange(size), MONTHS)):
            ids = articles[part[0]].id, articles[part[-1]].id
            moment = timezone.now() - timedelta(30 * month)
            Vote.objects.filter(article__id__range=ids).update(cast_at=moment)
    coders[0].give_role("analyst")
    return coders[0]


def _vote_on(articles: list[Article], coders: list[User], shares: Floats) -> None:
    draw = np.random.default_rng(0)
    groups, categories = list(TargetGroup.objects.all()), list(Category.objects.all())
    named = {article.id: groups[draw.integers(len(groups))] for article in articles}
    cells = draw.choice(len(JUDGED), len(articles), p=shares)
    NamedGroup.objects.bulk_create(NamedGroup(article=a, group=named[a.id]) for a in articles)
    QueueItem.objects.bulk_create(
        QueueItem(article=article, blind=True, state="decided" if cell == 3 else "review")
        for article, cell in zip(articles, cells, strict=True)
    )
    WithheldSuggestion.objects.bulk_create(
        WithheldSuggestion(article=article, flagged=draw.random() < 0.05) for article in articles
    )
    votes = Vote.objects.bulk_create(
        Vote(
            article=article,
            coder=coders[coder],
            position=position,
            verdict=JUDGED[cell][position],
            independent=True,
        )
        for article, cell in zip(articles, cells, strict=True)
        for position, coder in enumerate(draw.permutation(CODERS)[:2])
    )
    Finding.objects.bulk_create(
        Finding(
            article_id=vote.article_id,
            vote=vote,
            group=named[vote.article_id],
            category=categories[draw.integers(len(categories))],
        )
        for vote in votes
        if vote.verdict == Verdict.HATEFUL
    )
