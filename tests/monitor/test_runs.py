"""Starting, skipping, scheduling, watching and cancelling training."""

import io
import json
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from django.core.management import call_command
from django.db import connection

from annotation.models import Decision
from crawler.models import Keyword
from ml.messages import UserError, no_progress
from monitor.detection import training
from monitor.detection.dataset import decided_records
from monitor.detection.folders import remove_leftovers, training_alone
from monitor.detection.models import ModelVersion, Schedule, models_folder
from monitor.detection.runs import runs
from monitor.detection.training import retrain
from monitor.detection.versions import active_version
from monitor.jobs import attempt, board, tasks
from monitor.management.base import MercekCommand
from tests.models import store_labelled, trained_version
from tests.press import HARMLESS, HOSTILE, NO_GROUP, store
from tests.processes import descendants, wait_until

pytestmark = pytest.mark.usefixtures("archive")


def train_command(*arguments):
    call_command("train", *arguments, stdout=(printed := io.StringIO()))
    return json.loads(printed.getvalue())


def test_only_decided_articles_are_learned_from_and_no_story_is_in_two_splits():
    store(HOSTILE)
    store(NO_GROUP, votes=[True])
    store(HARMLESS, hateful=False, outlet="A", split="train")
    store(HARMLESS, hateful=False, outlet="B", split="test")
    sizes = {split: len(records) for split, records in decided_records().items()}
    assert sizes == {"train": 0, "dev": 0, "test": 1}


def test_too_few_labels_say_how_many_more_are_needed_and_post_no_job(admin):
    store_labelled({"train": 6, "test": 30})
    needed = "3 more hateful and 1 more not hateful"
    assert needed in admin.get("/models/").text
    [message] = admin.post("/models/", {"model": "linear"}, follow=True).context["messages"]
    assert needed in str(message)
    assert not runs().exists()


def test_pressing_retrain_twice_trains_once(admin):
    store_labelled()
    admin.post("/models/", {"model": "linear"})
    assert "being trained already" in admin.post("/models/", {"model": "han"}, follow=True).text
    assert runs().get().parameters["model"] == "linear"


@pytest.mark.parametrize(
    ("model", "options"),
    [
        ("linear", {}),
        ("bert", {"checkpoint": "some/name"}),
        ("han", {"feature_set_1": True, "feature_set_2": False}),
    ],
)
def test_a_run_takes_only_the_settings_that_its_model_uses(admin, model, options):
    store_labelled()
    admin.post("/models/", {"model": model, "checkpoint": "some/name", "feature_set_1": "on"})
    assert runs().get().parameters["options"] == options


def test_a_run_is_skipped_until_the_decisions_the_lexicon_or_the_settings_change():
    version = trained_version()

    def is_skipped(**arguments):
        return retrain(no_progress, model="linear", **arguments)["skipped"]

    assert is_skipped()
    assert list(ModelVersion.objects.all()) == [version]
    assert not is_skipped(again=True)
    assert not is_skipped(options={"seed": 1})
    Keyword.objects.create(text="fidan")
    assert not is_skipped()
    changed = Decision.objects.filter(verdict="hateful").first()
    Decision.objects.filter(id=changed.id).update(verdict="not_hateful")
    assert not is_skipped()
    assert is_skipped()


def test_a_damaged_version_is_trained_again():
    (trained_version().folder / "lexicon.json").write_text("{}")
    assert retrain(no_progress, model="linear")["active"]
    assert ModelVersion.objects.count() == 2


def test_a_failed_run_leaves_the_active_model_and_no_folder(tmp_path):
    version = trained_version()
    with pytest.raises(UserError, match="checkpoint"):
        retrain(no_progress, model="bert", options={"checkpoint": str(tmp_path)})
    assert list(ModelVersion.objects.all()) == [version] == [active_version()]
    assert list(models_folder().iterdir()) == [version.folder]


def test_leftovers_are_swept_but_not_a_running_trainings_folder_or_the_admins_own():
    left, own = models_folder() / f".{'a' * 32}-x_y1", models_folder() / "berturk"
    with training_alone():
        left.mkdir(parents=True)
        remove_leftovers()
        assert left.exists()
    for folder in (left, own, models_folder() / ("b" * 32)):
        folder.mkdir()
    tasks.sweep()
    assert list(models_folder().iterdir()) == [own]
    own.rmdir()


def test_a_schedule_starts_one_run_for_each_so_many_new_decisions(admin):
    trained_version()
    admin.post("/models/", {"model": "linear", "every": "3", "schedule": ""})
    store_labelled({"train": 2}, seed=1)
    tasks.sweep()
    assert not runs().exists()
    assert "next run: 2 of 3" in admin.get("/models/").text

    store_labelled({"train": 1}, seed=2)
    tasks.sweep()
    board.cancel(runs())
    tasks.sweep()
    assert runs().get().parameters["model"] == "linear"

    admin.post("/models/unschedule/")
    store_labelled({"train": 3}, seed=3)
    tasks.sweep()
    assert runs().count() == 1


def test_a_schedule_waits_until_there_are_enough_labels(admin):
    admin.post("/models/", {"model": "linear", "every": "1", "schedule": ""})
    store_labelled({"train": 3})
    tasks.sweep()
    assert not runs().exists()
    store_labelled(seed=1)
    tasks.sweep()
    assert runs().exists()


@pytest.mark.parametrize("every", ["", "0", "çok"])
def test_a_schedule_needs_a_number(admin, every):
    page = admin.post("/models/", {"model": "linear", "every": every, "schedule": ""})
    assert "errorlist" in page.text
    assert not Schedule.objects.exists()


def test_a_running_job_shows_its_loss_curve(admin):
    job = board.post("train", model="han")
    point = {"step": 7, "steps": 90, "train_loss": 0.625, "dev_loss": None}
    runs().update(state="running", curve=[point])
    for address in ("/models/", f"/models/runs/{job.id}/curve/"):
        assert 'data-value="0.62500">0.625<' in admin.get(address).text


def test_a_cancelled_run_is_never_claimed(admin):
    job = board.post("train", model="linear")
    assert "Cancelled" in admin.post(f"/models/runs/{job.id}/cancel/", follow=True).text
    assert board.claim("gpu") is None
    assert "had ended already" in admin.post(f"/models/runs/{job.id}/cancel/", follow=True).text


@pytest.mark.parametrize(("in_time", "state"), [(True, "cancelled"), (False, "done")])
def test_a_run_is_either_cancelled_or_promoted(monkeypatch, in_time, state):
    @contextmanager
    def cancelling():
        with training_alone():
            if in_time:
                board.cancel(runs())
            yield
        board.cancel(runs())

    # Nothing ends this process, as when the cancellation comes just before the last step.
    monkeypatch.setattr(attempt, "HEARTBEAT_SECONDS", 3600)
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr(training, "training_alone", cancelling)
    store_labelled()
    board.post("train", model="linear")
    job = board.claim("gpu")
    attempt.Attempt(job.id, job.attempt).run()
    assert runs().get().state == state
    assert ModelVersion.objects.exists() == bool(active_version()) == (state == "done")


@pytest.mark.django_db(transaction=True)
def test_cancelling_ends_the_low_priority_process_and_leaves_nothing(admin, monkeypatch):
    def work():
        tasks.work("gpu")
        connection.close()

    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "monitor.settings")
    store_labelled()
    remove_leftovers()
    job = board.post("train", model="han", options={"epochs": 10_000, "feature_set_1": False})
    before = set(descendants(os.getpid()))
    with ThreadPoolExecutor() as pool:
        worker = pool.submit(work)
        try:
            wait_until(lambda: worker.done() or list(models_folder().glob(".*")))
            process = min(set(descendants(os.getpid())) - before)
            assert os.getpriority(os.PRIO_PROCESS, process) == min(os.nice(0) + 10, 19)
        finally:
            admin.post(f"/models/runs/{job.id}/cancel/")
        worker.result()
    assert runs().get().state == "cancelled"
    assert not ModelVersion.objects.exists()
    assert not list(models_folder().iterdir())


def test_the_command_schedules_cancels_activates_and_rolls_back(monkeypatch):
    monkeypatch.setattr(MercekCommand, "prepare", lambda *_: None)  # the test database is ready
    version = trained_version()
    assert train_command("--model", "han", "--no-feature-set-2", "--every", "40")["every"] == 40
    assert Schedule.objects.get().options == {"feature_set_2": False}
    assert train_command("--every", "0")["every"] is None
    assert not Schedule.objects.exists()
    board.post("train", model="linear")
    assert [train_command("--cancel")["cancelled"] for _ in range(2)] == [True, False]
    train_command("--roll-back")
    assert active_version() is None
    train_command("--activate", str(version.id))
    assert active_version() == version
    with pytest.raises(UserError, match=f"Choose one of: patterns, {version.id}"):
        train_command("--activate", "best")
