"""Reading and voting, by key and by touch."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from annotation.dealing import HAND
from annotation.models import Assignment, Preferences, QueueItem, Vote
from crawler.scans import store_scan
from monitor.demo.samples import samples
from monitor.demo.scans import draw_scan
from tests.journeys.desks import expect_article, keys, marked_words, standing_votes, store_numbered
from tests.journeys.steps import press, wait_until_saved
from tests.press import HOSTILE, handed, store
from tests.processes import wait_until

TEXT = (
    "\n😀 İlk 👩‍👩‍👧 satır q\u0307 <b>burada</b>.\r\n\r\n"
    "Ermeniler geldi. 𝒜 Sonra Rumlar da geldi. Hava açtı."
)
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


def test_one_key_shows_the_next_article_before_the_server_answers(open_desk):
    store_numbered(HAND + 1)
    desk, held = open_desk(), []
    desk.route("**/sync/", lambda route: held.append(route))
    for number in range(2, HAND + 1):
        keys(desk, "0")
        assert desk.inner_text("#title") == str(number)
    keys(desk, "0", "0", "0")
    expect(desk.locator("#stage")).to_contain_text("Waiting for the next article")
    expect(desk.get_by_role("status")).to_have_text("… Saving", use_inner_text=True)
    desk.unroute_all()
    expect_article(desk, HAND + 1)
    wait_until_saved(desk)
    assert standing_votes() == [(str(number), "not_hateful") for number in range(1, HAND + 1)]
    expect(desk.locator("#today")).to_have_text(str(HAND))


def test_a_held_key_a_double_click_and_a_space_vote_no_more_than_once(open_desk):
    store_numbered(5)
    desk = open_desk()
    for _ in range(4):
        desk.keyboard.down("0")
    desk.keyboard.up("0")
    desk.get_by_role("button", name="Unsure").dblclick()
    expect_article(desk, 3)
    desk.get_by_role("button", name="Unreadable").click()
    press(desk, "Space")
    assert standing_votes() == [("1", "not_hateful"), ("2", "unsure"), ("3", "unreadable")]


def test_keys_go_by_their_letter_on_q_and_f_keyboards_and_with_caps_lock(open_desk):
    store_numbered(5)
    desk = open_desk()
    keyboard = desk.context.new_cdp_session(desk)
    # The F keyboard has ğ where Q has e, and e where Q has d. Caps Lock sends capitals.
    for key, code in [("ğ", "KeyE"), ("e", "KeyD"), ("E", "KeyE"), ("O", "KeyT"), ("0", "Numpad0")]:
        keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code})
    wait_until_saved(desk)
    verdicts = [verdict for _, verdict in standing_votes()]
    assert verdicts == ["unsure", "unsure", "unreadable", "not_hateful"]


def test_passages_stay_on_their_words_after_emoji_and_line_ends_and_may_overlap(open_desk):
    store(TEXT, title="Yahudiler ve komşuları")
    desk = open_desk()
    keys(desk, "Enter")
    expect(desk.locator("#verdict")).to_contain_text("Select the hateful passage first")
    desk.locator("#text mark", has_text="Rumlar").dblclick()
    expect(desk.locator("[data-offer]")).to_contain_text("Target group: Rums")
    desk.get_by_role("button", name="Symbolization").click()
    keys(desk, *"g1g", "Shift+ArrowRight", "3")
    both = "Ermeniler geldi. 𝒜 Sonra Rumlar da geldi."
    expect(desk.locator(".findings q")).to_have_text(["Rumlar", "Yahudiler ve komşuları", both])
    groups = desk.get_by_label("Target group").all()
    assert [group.input_value() for group in groups] == ["rum", "jewish", "armenian"]
    keys(desk, "0")  # it would throw the findings away, so it does nothing
    press(desk, "Enter")
    assert marked_words() == ["Rumlar", both]


def test_any_sentence_group_and_note_can_be_given_without_a_mouse(open_desk):
    store(TEXT)
    desk = open_desk()
    keys(desk, "Shift+G", "1", "x", "ArrowRight", "2", "h")
    desk.keyboard.type("Kurd")
    keys(desk, "Enter", "n")
    desk.keyboard.type("0 kez\nokudum")
    keys(desk, "Escape")
    press(desk, "Enter")
    vote = Vote.objects.get()
    assert (vote.note, vote.findings.get().group.slug) == ("0 kez\nokudum", "kurdish")
    assert marked_words() == ["Hava açtı."]


def test_one_key_jumps_to_a_name_far_down_with_the_verdicts_still_in_reach(open_desk):
    store("Rumlar ve yine Rumlar geldi.\n\n" + "Hava çok güzeldi.\n\n" * 200 + "Kürtler de geldi.")
    desk = open_desk()
    keys(desk, "g", "g")
    expect(desk.locator("#text mark", has_text="Kürtler")).to_be_in_viewport()
    expect(desk.locator("[data-names]")).to_have_text("2 / 2")
    expect(desk.get_by_role("button", name="Not hateful")).to_be_in_viewport()
    expect(desk.get_by_role("status")).to_be_in_viewport()


def test_sentences_end_where_a_reader_would_end_them(open_desk):
    sentences = ["Prof. Dr. Ada geldi.", "Salon doluydu.", "2020'de de\ngelmişti.", "Ara başlık"]
    long_line = "Konuşma " + "çok " * 50 + "uzundu."
    store("{}{} {}\n{}\n{}".format(*sentences, long_line), title="Rumlar")
    desk = open_desk()
    keys(desk, "g", *["ArrowRight", "1"] * 5)
    expect(desk.locator(".findings q")).to_have_text([*sentences, long_line])


def test_one_key_leads_to_the_evidence_and_one_offers_the_other_group_in_it(open_desk):
    store("Rumlar geldi. Kürtler bekledi ama kalleş Yunan yine sözünü tutmadı.")
    desk = open_desk()
    keys(desk, "d")
    expect(desk.locator("[data-offer] strong")).to_have_text("Kurds")
    keys(desk, "h", "2")
    press(desk, "Enter")
    assert Vote.objects.get().findings.get().group.slug == "greek"


def test_blind_articles_come_without_their_suggestion_also_when_fetched_ahead(blind, open_desk):
    for number in (1, 2):
        assert store(f"{HOSTILE} Sayı {number}.", title=str(number)).prediction.flagged
    desk = open_desk()
    for headline in (1, 2):
        expect_article(desk, headline)
        assert not re.search(r'class="[^"]*(suggestion|evidence)|A hostile word', desk.content())
        press(desk, "0")
    assert [vote.suggested for vote in Vote.objects.all()] == [None, None]


def test_the_scan_and_the_guideline_are_one_key_away(open_desk):
    article = store()
    article.scan = store_scan(draw_scan(samples()[0]))
    article.save()
    desk = open_desk()
    keys(desk, "t")
    image = desk.locator("#scan img")
    expect(image).to_have_js_property("naturalWidth", 680)
    width = image.bounding_box()["width"]
    keys(desk, "+", "+", "0")
    assert image.bounding_box()["width"] == 2 * width
    keys(desk, "t", "k")
    expect(image).to_be_hidden()
    expect(desk.locator("#guideline .prose")).to_be_in_viewport()
    wait_until_saved(desk)
    assert not Vote.objects.exists()


def test_a_finding_and_a_vote_by_touch(open_desk):
    store(HOSTILE)
    desk = open_desk(**PHONE)
    desk.locator("#text mark", has_text="Yunan").tap()
    desk.get_by_role("button", name="Swearing").tap()
    desk.get_by_role("button", name="Hateful", exact=True).tap()
    wait_until_saved(desk)
    assert marked_words() == ["Kalleş Yunan yine sözünü tutmadı."]
    desk.get_by_role("button", name="Undo").tap()
    expect(desk.locator(".findings q")).to_have_count(1)


def test_undo_goes_back_through_votes_and_skips_and_outlasts_a_reload(open_desk):
    store_numbered(4)
    desk = open_desk()
    keys(desk, "e", "0", "a", "z")
    expect_article(desk, 3)
    press(desk, "z")
    expect_article(desk, 2)
    desk.reload()
    expect_article(desk, 2)
    press(desk, "z")
    expect_article(desk, 1)
    keys(desk, "o")
    expect_article(desk, 2)
    wait_until_saved(desk)
    assert standing_votes() == [("1", "unreadable")]


def test_a_skipped_article_stays_away_until_it_is_asked_for(open_desk):
    store_numbered(1)
    desk = open_desk()
    keys(desk, "a")
    expect(desk.locator("#stage")).to_contain_text("1 article that you skipped")
    desk.get_by_role("button", name="Read them after all").click()
    expect_article(desk, 1)


def test_the_time_counts_from_when_the_article_was_shown(open_desk):
    store_numbered(2)
    desk = open_desk()
    desk.clock.install()
    desk.reload()
    desk.clock.fast_forward(200_000)
    press(desk, "0")
    desk.clock.fast_forward(100_000)
    press(desk, "0")
    assert [vote.seconds // 100 for vote in Vote.objects.order_by("id")] == [2, 1]


def test_the_vote_records_the_suggestion_that_was_shown_though_it_changed_since(open_desk):
    store_numbered(2)
    desk = open_desk()
    QueueItem.objects.update(suggestion={**QueueItem.objects.first().suggestion, "flagged": True})
    keys(desk, "0")
    expect(desk.locator(".suggestion")).to_contain_text("no sign of hate speech")
    expect(desk.locator(".suggestion")).to_be_in_viewport()
    press(desk, "0")
    assert [vote.suggested for vote in Vote.objects.all()] == [False, False]


def test_the_desk_closes_at_the_daily_cap_and_the_history_shows_the_day(open_desk, volunteer):
    Preferences.objects.create(coder=volunteer.user, daily_cap=2)
    store_numbered(4)
    desk = open_desk()
    keys(desk, "0", "e", "0")
    expect(desk.locator("#stage")).to_contain_text("You have reached your daily limit of 2")
    desk.get_by_role("link", name="My work").click()
    expect(desk.locator(".stories a")).to_have_text(["2", "1"])
    desk.get_by_role("button", name="Undo").last.click()
    expect_article(desk, 1)


def test_a_group_that_one_opts_out_of_leaves_the_desk_at_once(open_desk):
    store_numbered(2)
    desk = open_desk()
    desk.get_by_role("link", name="My limits").click()
    desk.get_by_label("Syrians", exact=True).check()
    desk.get_by_role("button", name="Save").click()
    expect(desk.locator("#stage")).to_contain_text("2 articles name a group that you would rather")


@pytest.mark.parametrize(("pause", "reminded"), [("04:00", True), ("06:00", False)])
def test_a_break_is_offered_between_articles_unless_one_was_taken(
    open_desk, volunteer, pause, reminded
):
    Preferences.objects.create(coder=volunteer.user, break_after=7)
    store_numbered(4)
    desk = open_desk()
    desk.clock.install()
    for minutes in ("04:00", pause):
        desk.reload()
        desk.clock.fast_forward(minutes)
        press(desk, "0")
    if reminded:
        expect(desk.locator("#stage")).to_contain_text("Time for a break")
        keys(desk, "0", "Enter")
    expect_article(desk, 3)


def test_leaving_gives_back_what_was_fetched_ahead(open_desk, second_volunteer):
    store_numbered(3)
    desk = open_desk()
    assert "Others are reading 3 articles" in handed(second_volunteer).text
    desk.get_by_role("link", name="My limits").click()
    wait_until(lambda: Assignment.objects.filter(coder=None).count() == 2)
    assert handed(second_volunteer).context["article"].title == "2"


def test_who_comes_back_late_is_not_left_reading_what_another_has_now(open_desk, second_volunteer):
    store_numbered(3)
    desk = open_desk()
    Assignment.objects.update(leased_until=timezone.now() - timedelta(seconds=1))
    assert handed(second_volunteer).context["article"].title == "1"
    desk.clock.install()
    desk.clock.fast_forward("31:00")
    desk.mouse.move(9, 9)
    expect(desk.locator("#notices")).to_contain_text("went back to the queue while you were away")
    expect_article(desk, 2)
