import shutil

import pytest

from crawler.models import Article
from ml.messages import no_progress
from monitor.api import scoring
from monitor.api.routes import scores
from monitor.detection.models import ModelVersion
from monitor.detection.prelabelling import prelabel_archive
from monitor.exports.records import export
from monitor.jobs.models import Job
from tests.models import trained_version
from tests.press import HARMLESS, HOSTILE, store


def score(api, *texts):
    body = {"texts": [{"text": text} for text in texts]}
    return api.post("/api/v1/scores", body, "application/json")


def test_without_a_model_the_patterns_score_and_nothing_is_stored(api):
    text = f"😀\r\n{HOSTILE}"
    answer = score(api, text, HARMLESS).json()
    hostile, harmless = answer["scores"]
    assert (answer["model"], hostile["hateful"], harmless["hateful"]) == ("patterns", True, False)
    assert text[slice(*hostile["evidence"][0].values())] == "Kalleş Yunan"
    assert hostile["groups"][0]["group"] == "greek"
    assert not Article.objects.exists()


def test_the_active_model_gives_a_text_the_score_that_it_gives_an_article(api):
    version, article = trained_version(), store(HOSTILE)
    prelabel_archive(no_progress)
    [record] = export([article.id])
    answer = score(api, HOSTILE).json()
    assert (answer["model"], answer["version"]) == ("linear", version.id)
    assert {**answer["scores"][0], "version": version.id} == record["prediction"]


def test_a_model_without_its_files_is_reported(api):
    shutil.rmtree(trained_version().folder)
    response = score(api, HOSTILE)
    assert response.status_code == 503
    assert "There is no model" in response.json()["detail"]


def test_the_text_of_a_blind_article_gets_no_score(blind, api):
    store(HOSTILE)
    sealed, other = score(api, HOSTILE, HARMLESS).json()["scores"]
    assert (sealed, other["hateful"]) == (None, False)


@pytest.mark.parametrize(("name", "device"), [("han", "cpu"), ("auto", "cuda")])
def test_a_model_that_needs_torch_is_left_to_a_worker(api, program, analyst, name, device):
    ModelVersion.objects.create(name=name, active=True, manifest={"device": device}, test_scores={})
    other = program(analyst)
    response, theirs = score(api, HOSTILE), score(other, HOSTILE)
    address = response.json()["url"]
    assert (response.status_code, api.get(address).json()["state"]) == (202, "waiting")
    assert (other.get(address).status_code, other.get(theirs.json()["url"]).status_code) == (
        404,
        200,
    )

    ModelVersion.objects.update(active=False)
    job = Job.objects.first()
    Job.objects.update(state="done", result=scoring.score_for_caller(no_progress, **job.parameters))
    assert api.get(address).json()["scores"][0]["hateful"]
    assert Job.objects.first().outcome == "Texts scored: 1."


def test_a_busy_model_asks_to_try_again(api, monkeypatch):
    monkeypatch.setattr(scores, "WAIT_SECONDS", 0)
    with scores._turn:
        response = score(api, HOSTILE)
    assert (response.status_code, response["Retry-After"]) == (429, "5")
    assert score(api, HOSTILE).status_code == 200


def test_a_lone_surrogate_or_a_nul_is_scored_like_any_text(api):
    assert score(api, f"\ud83d\0 {HOSTILE}", " ").json()["scores"][0]["hateful"]


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ({"texts": [{"text": "a"}] * 101}, 422, "texts: List should have at most 100"),
        ({"texts": [{"text": "a" * 200_001}]}, 422, "over 200,000 characters"),
        ({"texts": [{"title": "a"}]}, 422, "texts.0.text: Field required"),
        ({"text": "a"}, 422, "texts: Field required"),
        (b"", 422, "body: Field required"),
        (b'{"texts": ', 400, "not JSON"),
        ('{"texts": "ğ"}'.encode("cp1254"), 400, "not JSON in UTF-8"),
        (b"[" * 100_000, 400, "not JSON"),
        (b" " * 3_000_000, 413, "over 2.5 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_body_is_one_line(api, body, status, cause):
    response = api.post("/api/v1/scores", body, "application/json")
    assert response.status_code == status
    assert cause in response.json()["detail"]
