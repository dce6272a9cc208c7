from datetime import date

import pytest

from annotation.models import Decision
from crawler.models import Article
from ml.messages import UserError, no_progress
from monitor.demo.samples import samples
from monitor.detection.dataset import decided_records
from monitor.detection.models import ModelVersion, Prediction
from monitor.detection.prelabelling import prelabel_archive
from monitor.detection.training import retrain
from monitor.detection.versions import active_version
from monitor.intake.pipeline import take_in
from monitor.jobs.models import Job
from tests.checkpoints import tiny_checkpoint
from tests.press import HARMLESS, HOSTILE, NO_GROUP, store

pytestmark = pytest.mark.usefixtures("archive")


@pytest.fixture
def labelled(archive):
    take_in([sample.record(date(2025, 6, 1)) for sample in samples()])


@pytest.fixture
def trained(labelled):
    retrain(no_progress, model="linear")
    return active_version()


def test_before_there_is_a_model_the_patterns_prelabel_by_group():
    article = store(f"{HOSTILE}\n\n{HARMLESS}")
    assert (article.prediction.flagged, article.prediction.version) == (True, None)
    flags = {scored.group.slug: scored.flagged for scored in article.predicted_groups.all()}
    assert flags == {"greek": True, "syrian": False}
    assert not Decision.objects.exists()


def test_a_flagged_article_is_queued_though_its_group_does_not_queue():
    assert store("Kalleş Almanlar yine sözünü tutmadı.").queue_item.reason == "model"


def test_only_decided_articles_are_learned_from_and_no_story_is_in_two_splits():
    store(HOSTILE)
    store(NO_GROUP, votes=[True])
    store(HARMLESS, hateful=False, outlet="A", split="train")
    store(HARMLESS, hateful=False, outlet="B", split="test")
    sizes = {split: len(records) for split, records in decided_records().items()}
    assert sizes == {"train": 0, "dev": 0, "test": 1}


def test_too_few_labels_say_how_many_are_needed():
    with pytest.raises(UserError, match="at least 5 hateful"):
        retrain(no_progress, model="linear")
    assert not ModelVersion.objects.exists()


@pytest.mark.parametrize("model", ["linear", "han", "bert"])
def test_the_first_model_takes_over_and_scores_every_undecided_article(labelled, model, tmp_path):
    retrain(no_progress, model=model, checkpoint=str(tiny_checkpoint(tmp_path / "tiny")))
    assert Job.objects.filter(kind="prelabel", state="waiting").exists()
    undecided = Article.objects.filter(decisions=None, quarantined=False)
    assert prelabel_archive(no_progress)["scored"] == undecided.count() > 40
    assert Prediction.objects.filter(version__name=model).count() == undecided.count()
    assert prelabel_archive(no_progress)["scored"] == 0


def test_a_new_article_is_left_to_a_worker_once_a_model_is_active(trained):
    Job.objects.all().delete()
    assert not hasattr(store(HOSTILE), "prediction")
    assert Job.objects.get().kind == "prelabel"


def test_a_failed_run_leaves_the_active_model(trained, tmp_path):
    with pytest.raises(UserError, match="checkpoint"):
        retrain(no_progress, model="bert", checkpoint=str(tmp_path))
    assert list(ModelVersion.objects.all()) == [trained] == [active_version()]


def test_a_worse_model_waits_for_the_admin(trained, admin):
    learned = Decision.objects.filter(article__split__in=["train", "dev"])
    hateful = list(learned.filter(verdict="hateful").values_list("id", flat=True))
    learned.update(verdict="hateful")
    learned.filter(id__in=hateful).update(verdict="not_hateful")
    result = retrain(no_progress, model="linear")
    assert active_version() == trained
    admin.post(f"/models/{result['version']}/activate/")
    assert active_version().id == result["version"]


def test_a_damaged_model_is_not_activated(trained, admin):
    ModelVersion.objects.update(active=False)
    (trained.folder / "lexicon.json").write_text("{}")
    assert "is damaged" in admin.post(f"/models/{trained.id}/activate/", follow=True).text
    assert active_version() is None


def test_pressing_retrain_twice_trains_once(admin):
    admin.post("/models/", {"model": "linear"})
    assert "being trained already" in admin.post("/models/", {"model": "han"}, follow=True).text
    assert Job.objects.get().parameters["model"] == "linear"
