from datetime import timedelta

import pytest
from django.utils import timezone

from crawler.models import Source
from monitor.jobs import board, tasks
from monitor.jobs.models import Job
from monitor.jobs.pace import Pace
from tests.press import store

pytestmark = pytest.mark.usefixtures("archive")


def expire():
    Job.objects.update(leased_until=timezone.now() - timedelta(seconds=1))


def test_a_job_that_waits_is_not_posted_again():
    assert board.post("prelabel") == board.post("prelabel")
    board.claim("default")
    assert board.post("prelabel").state == "waiting"


def test_a_job_is_claimed_once_and_only_from_its_own_queue():
    job = board.post("train", model="linear")
    assert board.claim("default") is None
    assert board.claim("gpu") == job
    assert board.claim("gpu") is None


def test_a_crashed_job_is_tried_again_and_its_old_attempt_may_not_write():
    job = board.post("prelabel")
    crashed = board.claim("default")
    tasks.sweep()
    assert board.claim("default") is None
    expire()
    tasks.sweep()
    assert board.claim("default") == job
    assert not board.held(job.id, crashed.attempt).exists()


def test_a_job_that_keeps_crashing_fails_with_a_reason(admin):
    board.post("prelabel")
    for _ in range(board.MAX_CRASHES):
        assert board.claim("default")
        expire()
        tasks.sweep()
    assert Job.objects.get().state == "failed"
    assert "died three times" in admin.get("/jobs/").text


def test_sources_are_crawled_when_they_are_due():
    source = {"list_address": "https://example.org/{date}", "first_day": "2025-01-01"}
    Source.objects.create(name="On", **source)
    Source.objects.create(name="Off", enabled=False, **source)
    tasks.sweep()
    Job.objects.update(state="done", finished_at=timezone.now() - timedelta(minutes=59))
    tasks.sweep()
    assert [job.subject for job in Job.objects.all()] == ["On"]
    Job.objects.update(finished_at=timezone.now() - timedelta(minutes=61))
    tasks.sweep()
    assert Job.objects.count() == 2


def test_the_time_left_follows_the_pace_of_the_stage_alone():
    pace, start, minute = Pace(), timezone.now(), timedelta(minutes=1)
    assert pace.end_of("Reading", 0, 10, start) is None
    assert pace.end_of("Reading", 2, 10, start + minute) == start + 5 * minute
    assert pace.end_of("Training", 10, 40, start + 9 * minute) is None
    assert pace.end_of("Training", 20, 40, start + 10 * minute) == start + 12 * minute


def test_a_running_job_shows_its_stage_and_the_time_left(admin):
    job = board.post("prelabel")
    ends = timezone.now() + timedelta(minutes=12, seconds=50)
    Job.objects.update(state="running", stage="Scoring articles", stage_ends_at=ends)
    page = admin.get(f"/jobs/{job.id}/progress/").text
    assert "Scoring articles" in page
    assert "About 12\xa0minutes left" in page


@pytest.mark.django_db(transaction=True)
def test_a_job_runs_in_its_own_process_and_its_outcome_is_shown_in_either_language(
    admin, monkeypatch
):
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "monitor.settings")
    store()
    board.post("reanalyse")
    board.post("train", model="linear")
    tasks.work("default")
    tasks.work("gpu")
    assert [job.state for job in Job.objects.all()] == ["done", "failed"]
    assert "Articles searched: 1." in admin.get("/jobs/").text
    assert "Training needs at least 5" in admin.get("/jobs/").text
    assert (
        "Eğitim için her türden en az 5"
        in admin.get("/jobs/", headers={"Accept-Language": "tr"}).text
    )
