from datetime import UTC, datetime

from django.utils import timezone

from annotation.models import PracticeCase, PracticeSet, Preferences, Vote
from crawler.models import TargetGroup
from tests.annotation.browserless import Browser, undoing
from tests.press import HARMLESS, HOSTILE, NO_GROUP, handed, store, vote


def set_limits(client, *groups, cap=300):
    avoided = TargetGroup.objects.filter(slug__in=groups).values_list("id", flat=True)
    return client.post(
        "/desk/limits/", {"daily_cap": cap, "break_after": 45, "avoided": [*avoided]}
    )


def test_a_skipped_article_goes_to_others_and_can_be_had_back_only_while_free(
    volunteer, second_volunteer
):
    article = store()
    browser = Browser(volunteer)
    assert "1 article that you skipped" in browser.send(browser.act("skip"))["closed"]
    assert Browser(second_volunteer).hand == [article.id]
    [refusal] = browser.send(browser.act("unskip", article.id))["refused"].values()
    assert "Someone else has taken" in refusal


def test_an_avoided_group_goes_to_others_even_from_the_hand(volunteer, second_volunteer):
    greek, syrian = store(HOSTILE), store(HARMLESS)
    browser = Browser(volunteer)
    set_limits(volunteer, "greek")
    assert browser.send()["hand"] == [syrian.id]
    assert Browser(second_volunteer).hand == [greek.id]


def test_no_more_is_handed_out_than_the_cap_leaves_and_an_undo_gives_room(volunteer):
    first, _ = store(HOSTILE), store(HARMLESS)
    set_limits(volunteer, cap=1)
    browser = Browser(volunteer)
    assert browser.hand == [first.id]
    ballot = browser.vote()
    assert "daily limit of 1" in browser.send(ballot)["closed"]
    assert browser.send(undoing(ballot))["hand"] == [first.id]


def test_a_vote_over_the_cap_is_still_saved(volunteer):
    _, second = store(HOSTILE), store(HARMLESS)
    browser = Browser(volunteer)
    set_limits(volunteer, cap=1)
    assert browser.send(browser.vote(), browser.vote(article=second.id))["today"] == 2


def test_the_day_ends_at_midnight_in_istanbul(volunteer, monkeypatch):
    store(HOSTILE), store(HARMLESS)
    set_limits(volunteer, cap=1)
    vote(volunteer, "not_hateful")
    Vote.objects.update(cast_at=datetime(2020, 3, 1, 10, tzinfo=UTC))
    monkeypatch.setattr(timezone, "now", lambda: datetime(2020, 3, 1, 20, 59, tzinfo=UTC))
    assert "That is all for today" in handed(volunteer).text
    monkeypatch.setattr(timezone, "now", lambda: datetime(2020, 3, 1, 21, 0, tzinfo=UTC))
    assert handed(volunteer).context["article"]


def test_required_practice_closes_the_desk_from_the_next_sitting(volunteer, second_volunteer):
    article = store()
    at_work = Browser(volunteer)
    lesson = PracticeSet.objects.create(name="İlk", state=PracticeSet.State.REQUIRED)
    for case in (store(HOSTILE, hateful=True), store(NO_GROUP, hateful=False)):
        PracticeCase.objects.create(practice_set=lesson, decision=case.decisions.get())
    assert "Practice comes first" in Browser(second_volunteer).send()["closed"]
    assert at_work.send()["hand"] == [article.id]
    assert 'href="/practice/"' in handed(volunteer).text
    assert at_work.send()["hand"] == []


def test_a_cap_of_nothing_is_refused(volunteer):
    assert "greater than or equal to 1" in set_limits(volunteer, cap=0).text
    assert not Preferences.objects.exists()
