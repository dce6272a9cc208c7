"""Which version takes over, how an admin overrules that, and each one's card."""

import pytest
from django.utils.html import escape

from annotation.models import Decision
from crawler.models import Article
from ml.classifiers.card import results_of
from ml.classifiers.intervals import lead
from ml.messages import no_progress
from monitor.detection.contest import Contest
from monitor.detection.models import Prediction
from monitor.detection.prelabelling import prelabel_archive
from monitor.detection.training import retrain
from monitor.detection.versions import active_version
from tests.ml.invented import ATTACK, KINDNESS
from tests.models import SIZES, newest, store_labelled, trained_version
from tests.press import HOSTILE, store

pytestmark = pytest.mark.usefixtures("archive")


def reverse_labels(*splits):
    decisions = Decision.objects.filter(article__split__in=splits)
    hateful = list(decisions.filter(verdict="hateful").values_list("id", flat=True))
    decisions.update(verdict="hateful")
    decisions.filter(id__in=hateful).update(verdict="not_hateful")


def roll_back(admin):
    way_back = admin.get("/models/").context["way_back"]
    admin.post(f"/models/{way_back.id if way_back else 'patterns'}/activate/", {"back": ""})
    return active_version()


@pytest.mark.parametrize(
    ("truth", "ours", "theirs", "outcome"),
    [
        ("1100", "1000", "0100", "no_worse"),
        ("1100", "1010", "1000", "worse"),
        ("1100", "0000", "0000", "finds_nothing"),
        ("0000", "0000", "0010", "untested"),
        ("1111", "1110", "0000", "untested"),
        ("", "", "", "untested"),
    ],
)
def test_a_candidate_must_find_something_and_do_no_worse(truth, ours, theirs, outcome):
    truth, ours, theirs = ([digit == "1" for digit in row] for row in (truth, ours, theirs))
    results = [results_of(list(zip(truth, flags, strict=True))) for flags in (ours, theirs)]
    contest = Contest(
        rival=None, ours=results[0], theirs=results[1], lead=lead(truth, ours, theirs)
    )
    assert contest.outcome == outcome


def test_a_first_model_that_beats_the_patterns_takes_over():
    version = trained_version()
    assert version.active
    assert (version.contest["rival"], version.contest["ours"]["articles"]) == (None, SIZES["test"])


def test_a_first_model_that_is_worse_than_the_patterns_waits_for_the_admin(admin):
    store_labelled()
    reverse_labels("train", "dev")
    assert not retrain(no_progress, model="linear")["active"]
    assert "did not take over" in admin.get(f"/models/{newest().id}/").text
    admin.post(f"/models/{newest().id}/activate/")
    assert active_version() == newest()
    assert "activated it all the same" in admin.get(f"/models/{newest().id}/").text


def test_a_worse_model_leaves_the_active_one():
    first = trained_version()
    reverse_labels("train", "dev")
    retrain(no_progress, model="linear")
    assert (active_version(), newest().contest["rival"]) == (first, first.id)


def test_the_contest_leaves_out_stories_that_the_active_model_learnt_from():
    trained_version()
    moved, merged = Article.objects.filter(split="train")[:2]
    store(moved.text, split="test")
    dev = Article.objects.filter(split="dev").first()
    store(dev.text, outlet="Başka", hateful=False, split="test")
    copy = store(f"{ATTACK} Yeni baskı.", hateful=True, split="test")
    Article.objects.filter(id__in=[merged.id, copy.id]).update(cluster="merged")
    retrain(no_progress, model="linear")
    assert newest().test_scores["n"] == SIZES["test"] + 3
    assert newest().contest["theirs"]["articles"] == SIZES["test"]


def test_each_roll_back_goes_one_step_further_down_to_the_patterns(admin):
    article = store(HOSTILE)
    first, second, third = (trained_version(again=True) for _ in range(3))
    prelabel_archive(no_progress)
    assert Prediction.objects.get(article=article).version == third
    assert [roll_back(admin) for _ in range(3)] == [second, first, None]
    prelabel_archive(no_progress)
    assert Prediction.objects.get(article=article).version is None


def test_rolling_back_ends_at_the_patterns_after_an_older_version_was_activated(admin):
    first, second, third = (trained_version(again=True) for _ in range(3))
    admin.post(f"/models/{second.id}/activate/")
    assert [roll_back(admin) for _ in range(3)] == [third, first, None]


def test_only_an_inactive_versions_files_can_be_deleted_and_its_card_stays(admin):
    first, second = (trained_version(again=True) for _ in range(2))
    assert "is active" in admin.post(f"/models/{second.id}/delete/", follow=True).text
    assert "Files deleted" in admin.post(f"/models/{first.id}/delete/", follow=True).text
    assert (first.folder.exists(), second.folder.exists()) == (False, True)
    assert "were deleted" in admin.post(f"/models/{first.id}/activate/", follow=True).text
    assert roll_back(admin) is None


def test_a_damaged_model_is_not_activated(admin):
    version = trained_version()
    roll_back(admin)
    (version.folder / "lexicon.json").write_text("{}")
    assert "is damaged" in admin.post(f"/models/{version.id}/activate/", follow=True).text
    assert active_version() is None


def test_the_card_links_to_the_worst_mistakes_and_has_a_table_for_each_chart(admin):
    missed = store(KINDNESS, hateful=True, split="test")
    false_alarm = store(ATTACK, hateful=False, split="test")
    page = admin.get(f"/models/{trained_version().id}/")
    assert [article for article, _ in page.context["missed"]] == [missed]
    assert [article for article, _ in page.context["false_alarms"]] == [false_alarm]
    assert f'href="/articles/{missed.id}/"' in page.text
    assert page.text.count("<canvas") == page.text.count("The numbers") == 2
    assert "Armenians" in page.text


def test_a_card_without_test_articles_says_what_to_do(admin):
    store_labelled({"train": 30})
    retrain(no_progress, model="linear")
    page = admin.get(f"/models/{newest().id}/").text
    assert "has no scores" in page
    assert active_version() is None


def test_the_card_says_what_auto_used(admin):
    store_labelled()
    retrain(no_progress, model="auto")
    page = admin.get(f"/models/{newest().id}/")
    assert len(page.context["notes"]) == len(newest().manifest["notes"]) > 0
    assert all(escape(note) in page.text for note in page.context["notes"])
