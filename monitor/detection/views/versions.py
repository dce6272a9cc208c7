"""A version's card, and choosing the one that pre-labels."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotation.decisions import sealed_among
from annotation.wording import explained, translated
from crawler.alphabet import alphabetical
from crawler.models import Article, TargetGroup
from ml.classifiers import MODELS
from ml.messages import UserError
from monitor.detection import charts, versions
from monitor.detection.contest import Contest
from monitor.detection.models import ModelVersion
from monitor.detection.views.runs import may_train


@may_train
def card(request: HttpRequest, version_id: int) -> HttpResponse:
    version = get_object_or_404(ModelVersion, id=version_id)
    contest, manifest = Contest.model_validate(version.contest), version.manifest
    context = {
        "version": version,
        "kind": MODELS[version.name],
        "manifest": manifest,
        "notes": [translated(note["template"], note["values"]) for note in manifest["notes"]],
        "card": version.card,
        "contest": contest,
        "rival": ModelVersion.objects.filter(id=contest.rival or 0).first(),
        "groups": _by_name(version.card["groups"]),
        "precision_recall": charts.precision_recall_chart(version.card),
        "calibration": charts.calibration_chart(version.card),
        "loss": charts.loss_chart(manifest["curve"]),
        "missed": _with_articles(version.card["missed"]),
        "false_alarms": _with_articles(version.card["false_alarms"]),
    }
    return render(request, "detection/card.html", context)


def _by_name(results: Mapping[str, Any]) -> list[tuple[TargetGroup, Any]]:
    groups = sorted(TargetGroup.objects.filter(slug__in=results), key=alphabetical)
    rows = [(group, results[group.slug]) for group in groups]
    return sorted(rows, key=lambda row: (-row[1]["hateful"], -row[1]["articles"]))


def _with_articles(mistakes: Sequence[Mapping[str, Any]]) -> list[tuple[Article, float]]:
    articles = Article.objects.select_related("outlet").in_bulk([m["id"] for m in mistakes])
    sealed = sealed_among(articles.values())
    return [(articles[m["id"]], m["score"]) for m in mistakes if m["id"] not in sealed]


@may_train
@require_POST
def activate(request: HttpRequest, version_id: int | None = None) -> HttpResponse:
    version = None if version_id is None else get_object_or_404(ModelVersion, id=version_id)
    with _reported(request, _("The undecided articles are being scored again.")):
        versions.choose(version, rolling_back="back" in request.POST)
    return redirect("models")


@may_train
@require_POST
def delete_files(request: HttpRequest, version_id: int) -> HttpResponse:
    version = get_object_or_404(ModelVersion, id=version_id)
    with _reported(request, _("Its files are deleted. The card stays.")):
        versions.delete_files(version)
    return redirect("model_card", version.id)


@contextmanager
def _reported(request: HttpRequest, success: str) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        messages.error(request, explained(error))
    else:
        messages.success(request, success)
