"""Setting articles aside, and keeping track of what that misses."""

from datetime import timedelta

import pytest
from django.test import override_settings
from django.utils import timezone

from annotation.models import Assignment, QueueItem, Vote
from annotation.triage import set_aside_items
from crawler.models import Article
from crawler.records import Incoming
from ml.classifiers import MIN_PER_CLASS
from ml.messages import no_progress
from ml.triage import hateful_needed
from monitor.detection.dataset import decided_records, shortage
from monitor.detection.models import HeldOutScore
from monitor.detection.prelabelling import prelabel_archive
from monitor.detection.triage import Evidence
from monitor.intake.pipeline import take_in
from monitor.jobs.models import Job
from tests.ml.invented import ATTACK, KINDNESS
from tests.models import SIZES, store_labelled, trained_version
from tests.press import HOSTILE, NO_GROUP, decide, handed, store, vote

pytestmark = pytest.mark.usefixtures("archive")

RECALL = 0.8
ENOUGH = hateful_needed(RECALL)


def arrive(text, count=1, *, random=False, **labels):
    """Queue so many stories, and only then give them any labels. `random` may be a share."""
    first = Article.objects.count()
    records = [Incoming(text=f"{text}\nSayı {first + n}.", split="test") for n in range(count)]
    with override_settings(MERCEK_RANDOM_SHARE=float(random)):
        take_in(records)
    if labels:
        take_in([record.model_copy(update=labels) for record in records])
    return list(Article.objects.order_by("id")[first:])


def choose(admin, recall):
    admin.post("/models/triage/", {"recall": recall})
    prelabel_archive(no_progress)
    Job.objects.update(state="done")
    return admin.get("/models/triage/")


def aside():
    return {item.article for item in set_aside_items()}


@pytest.fixture
def version(archive):
    """Active, and with just enough hateful articles in the random share."""
    version = trained_version()
    arrive(ATTACK, ENOUGH, random=True, hateful=True)
    return version


def test_low_scores_are_set_aside_but_not_the_random_share(version, admin, volunteer):
    low, [high], [drawn] = arrive(KINDNESS, 8), arrive(ATTACK), arrive(KINDNESS, random=True)
    page = choose(admin, RECALL)
    assert aside() == set(low)
    assert page.context["chosen"].saved == len(low) / (len(low) + 2 + ENOUGH)
    assert {place.item.article for place in Assignment.objects.filter(done=False)} == {high, drawn}
    assert handed(volunteer).context["article"] == high


def test_later_arrivals_are_sorted_too(version, admin):
    choose(admin, RECALL)
    low = arrive(KINDNESS)
    prelabel_archive(no_progress)
    assert aside() == set(low)


def test_an_article_in_hand_or_half_read_is_never_set_aside(
    version, admin, settings, volunteer, second_volunteer
):
    arrive(KINDNESS)
    handed(second_volunteer)
    settings.MERCEK_BLIND_SHARE = 1
    arrive(KINDNESS)
    vote(volunteer, "not_hateful")
    untouched = arrive(KINDNESS)
    choose(admin, RECALL)
    assert aside() == set(untouched)


def test_an_abandoned_lease_shields_no_article(version, admin, volunteer):
    low = arrive(KINDNESS)
    handed(volunteer)
    Assignment.objects.update(leased_until=timezone.now() - timedelta(seconds=1))
    choose(admin, RECALL)
    assert aside() == set(low)


def test_a_blind_article_that_sorting_returns_is_read_blind_by_two(
    version, blind, admin, volunteer, second_volunteer
):
    [low] = arrive(KINDNESS)
    choose(admin, RECALL)
    assert aside() == {low}
    choose(admin, "")
    for coder in (volunteer, second_volunteer):
        vote(coder, "not_hateful")
    assert list(low.votes.values_list("independent", flat=True)) == [True, True]


def test_a_late_vote_on_a_blind_article_that_was_set_aside_gets_its_second(
    version, blind, admin, volunteer, second_volunteer
):
    [low] = arrive(KINDNESS)
    page = handed(volunteer)
    Assignment.objects.update(leased_until=timezone.now() - timedelta(seconds=1))
    choose(admin, RECALL)
    assert aside() == {low}
    vote(volunteer, "not_hateful", page=page)
    assert Vote.objects.get().independent
    assert handed(second_volunteer).context["article"] == low


def test_a_blind_article_that_is_recalled_by_hand_is_blind_no_more(
    version, blind, admin, volunteer
):
    [low] = arrive(KINDNESS)
    choose(admin, RECALL)
    admin.post(f"/articles/{low.id}/bring-back/")
    vote(volunteer, "not_hateful")
    assert not Vote.objects.get().independent
    assert QueueItem.objects.get(article=low).state == "decided"


def test_a_new_version_keeps_the_evidence_that_triage_rests_on(admin):
    arrive(ATTACK, 100, random=0.2, hateful=True, split="train")
    drawn = QueueItem.objects.filter(reason="random").count()
    version = trained_version()
    low = arrive(KINDNESS)
    choose(admin, RECALL)
    assert len(Evidence(version).drawn) == drawn >= ENOUGH
    assert aside() == set(low)
    assert version.contest["ours"]["articles"] == drawn + SIZES["test"]


def test_the_held_out_stories_are_only_tested_on_and_the_shortage_says_so():
    arrive(ATTACK, 30, random=0.2)
    drawn = list(Article.objects.filter(queue_item__reason="random"))
    copies = [store(a.text, outlet="Başka", hateful=True, split="train") for a in drawn]
    splits = decided_records()
    assert {record.id for record in splits["test"]} == {copy.id for copy in copies} != set()
    assert not splits["train"]
    assert f"{MIN_PER_CLASS} more hateful" in str(shortage())


def test_a_random_share_of_everything_leaves_most_of_it_to_learn_from():
    arrive(ATTACK, 200, random=True, hateful=True, split="train")
    assert len(decided_records()["train"]) == pytest.approx(150, abs=20)


@pytest.mark.parametrize(
    ("address", "form"),
    [
        ("/models/triage/", {"recall": ""}),
        ("/models/triage/", {"recall": 0.99}),
        ("/models/patterns/activate/", {}),
    ],
)
def test_articles_return_when_the_recall_or_the_model_no_longer_allows_triage(
    version, admin, volunteer, address, form
):
    [low] = arrive(KINDNESS)
    choose(admin, RECALL)
    assert aside() == {low}
    admin.post(address, form)
    prelabel_archive(no_progress)
    assert handed(volunteer).context["article"] == low
    vote(volunteer, "not_hateful")
    assert QueueItem.objects.get(article=low).state == "decided"


def test_a_recalled_article_stays_in_the_queue(version, admin, analyst, volunteer):
    recalled, other = arrive(KINDNESS, 2)
    choose(admin, RECALL)
    assert "Bring it back" in analyst.get(f"/articles/{recalled.id}/").text
    analyst.post(f"/articles/{recalled.id}/bring-back/")
    prelabel_archive(no_progress)
    assert aside() == {other}
    assert handed(volunteer).context["article"] == recalled


def test_an_analyst_can_decide_an_article_that_is_set_aside(version, admin, analyst):
    [low] = arrive(KINDNESS)
    choose(admin, RECALL)
    decide(analyst, low, "not_hateful")
    choose(admin, "")
    assert QueueItem.objects.get(article=low).state == "decided"


def test_with_too_few_hateful_articles_nothing_is_set_aside(admin):
    trained_version()
    arrive(KINDNESS)
    page = choose(admin, RECALL).text
    assert "Too few hateful articles" in page
    assert f"still needed in the random share: {ENOUGH}." in page
    assert not aside()


def test_imported_articles_give_only_a_provisional_threshold(admin):
    trained_version()
    store_labelled({"test": 3 * ENOUGH}, seed=1)
    low = arrive(KINDNESS)
    assert "imported ones stand in" in choose(admin, RECALL).text
    assert aside() == set(low)


def test_the_threshold_rests_on_no_article_that_was_learnt_from_or_chosen_by_a_model(admin):
    [learnt] = arrive(ATTACK, hateful=True, split="train")
    version = trained_version()
    QueueItem.objects.filter(article=learnt).update(reason="random")
    [chosen] = arrive(ATTACK)
    passage = {"group": "armenian", "category": "insult", "passages": [[0, 9]]}
    decide(admin, chosen, "hateful", passage)
    with override_settings(MERCEK_RANDOM_SHARE=1):
        store(learnt.text, outlet="Başka")
        store(learnt.text, outlet="Başka", hateful=True)
    [fair] = arrive(ATTACK, random=True, hateful=True)
    prelabel_archive(no_progress)
    assert chosen.decisions.get().verdict == "hateful"
    assert Evidence(version).drawn == [HeldOutScore.objects.get(article=fair).score]


def test_the_missed_are_estimated_from_like_articles_of_the_random_share(version, admin):
    arrive(ATTACK, 20, random=True, hateful=True)
    arrive(KINDNESS, 1, random=True, hateful=True)
    arrive(KINDNESS, 9, random=True, hateful=False)
    arrive(KINDNESS, 5, random=True)
    arrive(NO_GROUP, 5, random=True, hateful=False)
    arrive(KINDNESS, 50)
    missed = choose(admin, RECALL).context["missed"]
    assert (missed.sample, missed.found, missed.estimate) == (10, 1, 5)
    assert missed.low < 5 < missed.high


def test_the_model_has_no_say_in_the_order_of_the_random_share():

    drawn = [arrive(text, random=True)[0] for text in (HOSTILE, KINDNESS)]
    assert [article.prediction.flagged for article in drawn] == [True, False]
    assert len({place.priority for place in Assignment.objects.all()}) == 1


def test_a_recall_that_is_not_on_offer_is_refused(admin):
    assert "Choose one of" in admin.post("/models/triage/", {"recall": "0.1"}, follow=True).text
