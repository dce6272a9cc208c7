from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from annotation.models import Assignment, QueueItem, Vote
from annotation.queue import suggest
from crawler.records import Incoming
from monitor.intake.pipeline import take_in
from tests.annotation.browserless import Browser
from tests.press import GARBLED, HARMLESS, HOSTILE, NO_GROUP, handed, store, vote

pytestmark = pytest.mark.usefixtures("archive")


def store_many(count, text=HARMLESS):
    take_in([Incoming(text=f"{text} Sayı {number}.") for number in range(count)])


def test_each_queued_article_records_why():
    assert store(HARMLESS).queue_item.reason == "group"
    assert store("Toplantıda misyoner okulları konuşuldu.").queue_item.reason == "keyword"
    assert not hasattr(store(NO_GROUP), "queue_item")


def test_a_group_that_does_not_queue_is_still_counted():
    article = store("Kadınlar yeni bir kooperatif kurdu.")
    assert article.groups.get().slug == "women"
    assert not hasattr(article, "queue_item")


def test_quarantined_and_decided_articles_are_not_queued(settings):
    settings.MERCEK_RANDOM_SHARE = 1
    store(GARBLED)
    store(hateful=False)
    assert not QueueItem.objects.exists()


def test_a_tenth_is_blind_and_a_twentieth_is_random(settings):
    settings.MERCEK_BLIND_SHARE, settings.MERCEK_RANDOM_SHARE = 0.1, 0.05
    store_many(1500)
    blind = QueueItem.objects.filter(blind=True).count()
    assert blind == pytest.approx(150, abs=35)
    assert QueueItem.objects.filter(reason="random").count() == pytest.approx(75, abs=25)
    assert Assignment.objects.count() == 1500 + blind


def test_flagged_articles_come_first(volunteer):
    store(HARMLESS)
    hostile = store(HOSTILE)
    assert handed(volunteer).context["article"] == hostile


@pytest.mark.parametrize("score", [0.05, 0.3, 0.7, 0.95])
def test_a_blind_articles_place_in_the_hand_says_nothing_of_its_score(volunteer, settings, score):
    scores = {store(f"{HARMLESS} Sayı {shown}."): shown for shown in (0.9, 0.6, 0.4, 0.1)}
    settings.MERCEK_BLIND_SHARE = 1
    blind = store()
    scores[blind] = score
    rest = {"groups": [], "evidence": [], "patterns": []}
    suggest({article: {"flagged": s > 0.5, "score": s, **rest} for article, s in scores.items()})
    assert Browser(volunteer).hand.index(blind.id) == 2


def test_a_coder_keeps_their_article_and_another_gets_the_next(volunteer, second_volunteer):
    store_many(2)
    mine = handed(volunteer).context["article"]
    assert handed(second_volunteer).context["article"] != mine
    assert handed(volunteer).context["article"] == mine


def test_an_abandoned_article_returns(volunteer, second_volunteer):
    article = store()
    handed(volunteer)
    assert "Someone else is reading 1 article" in handed(second_volunteer).text
    Assignment.objects.update(leased_until=timezone.now() - timedelta(seconds=1))
    assert handed(second_volunteer).context["article"] == article


def test_nobody_is_their_own_second_coder(blind, volunteer):
    store()
    vote(volunteer, "not_hateful")
    assert "waits for a second coder" in handed(volunteer).text


def test_an_article_that_waits_for_its_second_vote_comes_before_all_others(
    blind, volunteer, second_volunteer
):
    waiting = store(HARMLESS)
    vote(volunteer, "not_hateful")
    store(HOSTILE)
    assert handed(second_volunteer).context["article"] == waiting


def test_what_triage_set_aside_is_never_handed_out_and_the_empty_desk_says_so(volunteer):
    store()
    QueueItem.objects.update(state=QueueItem.State.SET_ASIDE)
    page = handed(volunteer).text
    assert "set 1 article aside" in page
    assert "The queue is empty" not in page


def test_nobody_fetches_both_readings_of_a_blind_article_ahead(blind, volunteer, second_volunteer):
    store_many(2)
    mine = Browser(volunteer).hand
    assert len(mine) == len(set(mine)) == 2
    assert Browser(second_volunteer).hand == mine


def test_each_exchange_renews_the_whole_hand(volunteer, second_volunteer):
    store_many(3)
    browser = Browser(volunteer)
    Assignment.objects.update(leased_until=timezone.now() - timedelta(seconds=1))
    browser.send()
    assert Browser(second_volunteer).hand == []


@pytest.mark.django_db(transaction=True)
def test_coders_who_work_at_once_during_an_import_never_get_the_same_article(person):
    store_many(60)
    browsers = [Browser(person(f"coder{number}")) for number in range(6)]

    def work(browser):
        while browser.hand:
            assert not browser.send(browser.vote())["refused"]
        connection.close()

    def bring_more():
        store_many(30, "Kürtler de geldi.")
        connection.close()

    with ThreadPoolExecutor(7) as pool:
        importing = pool.submit(bring_more)
        list(pool.map(work, browsers))
        importing.result()
    browsers[0].send()
    work(browsers[0])
    assert Vote.objects.count() == Vote.objects.values("article").distinct().count() == 90
    assert Vote.objects.values("coder").distinct().count() == 6
