"""Pre-labels."""

import re

import pytest

from annotation.models import Decision
from crawler.models import Article
from ml.messages import no_progress
from monitor.detection.models import Prediction
from monitor.detection.prelabelling import prelabel_archive
from monitor.detection.training import retrain
from monitor.detection.versions import choose
from monitor.exports.records import export
from monitor.jobs.models import Job
from tests.checkpoints import tiny_checkpoint
from tests.models import newest, store_labelled, trained_version
from tests.press import HARMLESS, HOSTILE, store

pytestmark = pytest.mark.usefixtures("archive")


def test_before_there_is_a_model_the_patterns_prelabel_by_group():
    article = store(f"{HOSTILE}\n\n{HARMLESS}")
    assert (article.prediction.flagged, article.prediction.version) == (True, None)
    flags = {scored.group.slug: scored.flagged for scored in article.predicted_groups.all()}
    assert flags == {"greek": True, "syrian": False}
    assert not Decision.objects.exists()


def test_a_flagged_article_is_queued_though_its_group_does_not_queue():
    assert store("Kalleş Almanlar yine sözünü tutmadı.").queue_item.reason == "model"


@pytest.mark.parametrize("model", ["linear", "han", "bert"])
def test_an_activated_model_scores_every_undecided_article_once(model, tmp_path):
    store_labelled()
    articles = [store(HOSTILE), store(HARMLESS)]
    checkpoint = str(tiny_checkpoint(tmp_path / "tiny"))
    retrain(no_progress, model=model, options={"checkpoint": checkpoint, "epochs": 1})
    choose(newest())
    assert Job.objects.filter(kind="prelabel", state="waiting").exists()
    assert prelabel_archive(no_progress)["scored"] == len(articles)
    assert Prediction.objects.filter(version__name=model).count() == len(articles)
    assert bool(Prediction.objects.get(article=articles[0]).attention) == (model == "han")
    assert prelabel_archive(no_progress)["scored"] == 0


def test_a_new_article_is_left_to_a_worker_once_a_model_is_active():
    trained_version()
    Job.objects.all().delete()
    assert not hasattr(store(HOSTILE), "prediction")
    assert Job.objects.get().kind == "prelabel"


def test_a_prediction_names_its_version_and_a_decided_article_keeps_its_own(admin):
    waiting, decided = store(HOSTILE), store(HARMLESS)
    store(HARMLESS, hateful=False)
    version = trained_version()
    prelabel_archive(no_progress)
    rows = export(Article.objects.filter(id__in=[waiting.id, decided.id]))
    assert [row["prediction"]["version"] for row in rows] == [version.id, None]
    assert f"linear, version {version.id}" in admin.get(f"/articles/{waiting.id}/").text


def test_the_article_page_frames_words_by_their_attention(analyst):
    article = store("Bunlar yine sözünü tutmadı, dedi Yunan.")
    assert "show-attention" not in analyst.get(f"/articles/{article.id}/").text
    Prediction.objects.update(attention=[(0, 6, 1.0), (7, 11, 0.1), (12, 18, 0.6), (19, 26, 0.3)])
    page = analyst.get(f"/articles/{article.id}/").text
    framed = re.findall(r'class="attention-(\d)" title="Attention: ([\d.]+)">(\w+)', page)
    assert framed == [("3", "1.00", "Bunlar"), ("1", "0.60", "sözünü")]
