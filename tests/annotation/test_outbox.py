import pytest
from django.contrib.auth.models import Permission
from django.test import Client

from annotation.dealing import HAND
from annotation.models import QueueItem, Skip, Vote
from annotation.triage import set_aside
from crawler.records import Incoming
from monitor.intake.pipeline import take_in
from tests.annotation.browserless import Browser, undoing
from tests.press import HARMLESS, HOSTILE, decision, finding, store


def post(client, parcel):
    return client.post("/desk/sync/", parcel, content_type="application/json")


def test_a_vote_is_answered_with_the_one_article_that_the_browser_lacks(volunteer):
    take_in([Incoming(text=f"{HARMLESS} Sayı {number}.") for number in range(HAND + 2)])
    browser = Browser(volunteer)
    before = browser.hand
    answer = browser.send(browser.vote())
    assert (answer["hand"][:-1], len(answer["cards"]), answer["today"]) == (before[1:], 1, 1)
    assert Vote.objects.get().seconds == 4.5


def test_a_vote_and_the_next_article_take_a_fixed_number_of_queries(
    volunteer, django_assert_max_num_queries
):
    take_in([Incoming(text=f"{HARMLESS} Sayı {number}.") for number in range(HAND + 1)])
    browser = Browser(volunteer)
    with django_assert_max_num_queries(25):
        browser.send(browser.vote())


def test_a_parcel_sent_again_changes_nothing(volunteer):
    article = store()
    browser = Browser(volunteer)
    first = browser.vote("unsure")
    acts = [browser.act("skip"), browser.act("unskip"), first, undoing(first), browser.vote()]
    assert not browser.send(*acts)["refused"]
    assert not browser.send(*acts)["refused"]
    assert not Skip.objects.exists()
    assert [(v.verdict, bool(v.undone_at)) for v in Vote.objects.order_by("id")] == [
        ("unsure", True),
        ("not_hateful", False),
    ]
    assert decision(article) == "not_hateful"


def test_a_copy_that_arrives_after_the_undo_does_not_vote_again(volunteer):
    article = store()
    browser = Browser(volunteer)
    vote = browser.vote()
    browser.send(vote, undoing(vote))
    browser.send(vote)
    assert (browser.hand, decision(article)) == ([article.id], None)


@pytest.mark.parametrize(
    "damage",
    [{"kind": "shout"}, {"seconds": -1}, {"handout": "x:y"}, {"handout": "\ud83d:"}, {"form": {}}],
)
def test_a_bad_act_is_refused_and_holds_up_no_other(volunteer, damage):
    first, second = store(HOSTILE), store(HARMLESS)
    browser = Browser(volunteer)
    bad = browser.vote() | damage
    answer = browser.send(bad, browser.vote(article=second.id))
    assert list(answer["refused"]) == [bad["id"]]
    assert (answer["hand"], Vote.objects.get().article) == ([first.id], second)


def test_half_an_emoji_in_a_note_loses_no_vote(volunteer):
    article = store(HOSTILE)
    browser = Browser(volunteer)
    browser.send(browser.vote("hateful", finding(article, "Kalleş"), note="a\ud83d\0\r\nb"))
    assert Vote.objects.get().note == "a\ufffd\nb"


@pytest.mark.parametrize("body", ["", "[]", '{"coder": "x"}', "[" * 100_000])
def test_what_is_no_parcel_is_a_bad_request(volunteer, body):
    assert post(volunteer, body).status_code == 400


def test_nobody_acts_in_the_name_of_another(volunteer, second_volunteer):
    store()
    browser = Browser(volunteer)
    vote = browser.vote()
    assert post(second_volunteer, {"coder": volunteer.user.id, "acts": [vote]}).status_code == 409
    assert Browser(second_volunteer).send(vote)["refused"]
    assert not Vote.objects.exists()
    browser.send(vote)
    Browser(second_volunteer).send(undoing(vote))
    assert second_volunteer.post(f"/desk/undo/{Vote.objects.get().id}/").status_code == 404
    assert Vote.objects.get().undone_at is None


def test_the_fast_path_needs_the_csrf_token_and_the_permission_each_time(volunteer):
    parcel = {"coder": volunteer.user.id}
    strict = Client(enforce_csrf_checks=True)
    strict.force_login(volunteer.user)
    assert (post(strict, parcel).status_code, post(volunteer, parcel).status_code) == (403, 200)
    volunteer.user.groups.clear()
    assert post(volunteer, parcel).status_code == 403
    volunteer.user.user_permissions.add(Permission.objects.get(codename="add_vote"))
    assert post(volunteer, parcel).status_code == 200


def test_a_blind_article_travels_the_same_whatever_its_suggestion_and_first_vote(
    blind, volunteer, second_volunteer, person
):
    article = store(HOSTILE)
    assert article.queue_item.suggestion["flagged"]
    first = Browser(volunteer)
    first.send(first.vote("hateful", finding(article, "Kalleş Yunan"), note="açık hakaret"))
    second = Browser(second_volunteer)
    second.send(second.act("skip"))
    QueueItem.objects.update(suggestion=None)
    cards = [browser.cards[article.id] for browser in (first, second, Browser(person("third")))]
    assert len({card.partition('form="verdict"')[2] for card in cards}) == 1
    assert Vote.objects.get().suggested is None


def test_a_vote_that_saw_a_suggestion_is_not_counted_as_blind(volunteer):
    store(HOSTILE)
    browser = Browser(volunteer)
    QueueItem.objects.update(blind=True)
    browser.send(browser.vote())
    assert Vote.objects.values_list("suggested", "independent").get() == (True, False)


def test_undoing_a_vote_on_what_was_set_aside_meanwhile_leaves_it_to_be_read(volunteer):
    article = store()
    browser = Browser(volunteer)
    unskip, vote = browser.act("unskip"), browser.vote()
    browser.send(browser.act("skip"))
    set_aside([article.id])
    browser.send(unskip, vote)
    assert decision(article) == "not_hateful"
    browser.send(undoing(vote))
    assert (decision(article), browser.hand) == (None, [article.id])


def test_no_undo_takes_a_reopened_article_out_of_review(volunteer, analyst):
    article = store()
    browser = Browser(volunteer)
    browser.send(vote := browser.vote())
    reopening = {"action": "reopen", "replacing": article.decisions.get().id}
    analyst.post(f"/review/{article.id}/", reopening)
    assert browser.send(undoing(vote))["refused"]
    assert QueueItem.objects.get().state == "review"
