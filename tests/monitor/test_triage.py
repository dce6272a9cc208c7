"""Setting articles aside, and keeping track of what that misses."""

import pytest
from django.test import override_settings

from annotation.models import Assignment, QueueItem
from annotation.triage import set_aside_items
from crawler.models import Article
from crawler.records import Incoming
from ml.messages import no_progress
from ml.triage import hateful_needed
from monitor.detection.models import HeldOutScore
from monitor.detection.prelabelling import prelabel_archive
from monitor.detection.triage import Evidence
from monitor.intake.pipeline import take_in
from monitor.jobs.models import Job
from tests.ml.invented import ATTACK, KINDNESS
from tests.models import store_labelled, trained_version
from tests.press import HOSTILE, NO_GROUP, decide, handed, store, vote

pytestmark = pytest.mark.usefixtures("archive")

RECALL = 0.8
ENOUGH = hateful_needed(RECALL)


def arrive(text, count=1, *, random=False, **labels):
    """Queue so many stories, and only then give them any labels."""
    first = Article.objects.count()
    records = [Incoming(text=f"{text}\nSayı {first + n}.", split="test") for n in range(count)]
    with override_settings(MERCEK_RANDOM_SHARE=int(random)):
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
    assert not QueueItem.objects.get(article=untouched[0]).blind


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
    [learnt] = arrive(ATTACK, random=True, hateful=True, split="train")
    version = trained_version()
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
