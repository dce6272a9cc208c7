"""No work is lost, whatever happens between the browser and the server."""

import pytest
from playwright.sync_api import expect

from annotation.models import Category, Vote
from tests.journeys.desks import expect_article, keys, marked_words, standing_votes, store_numbered
from tests.journeys.steps import PASSWORD, log_in, press, wait_until_saved
from tests.press import HOSTILE, decide, store


@pytest.fixture
def passwords(volunteer, second_volunteer):
    for client in (volunteer, second_volunteer):
        client.user.set_password(PASSWORD)
        client.user.save()
        client.force_login(client.user)


def expect_unsent(desk, count, because):
    status = f"Not sent yet, and kept in this browser: {count}"
    expect(desk.get_by_role("status")).to_contain_text(status, use_inner_text=True)
    expect(desk.locator("#trouble")).to_contain_text(because, use_inner_text=True)


def log_in_beside(desk, username):
    tab = desk.context.new_page()
    tab.goto(desk.url.replace("/desk/", "/login/?next=/account/"))
    return log_in(tab, username)


def test_work_goes_on_offline_with_undo_and_is_sent_when_the_network_is_back(open_desk):
    store_numbered(4)
    desk = open_desk()
    desk.context.set_offline(True)
    keys(desk, "0", "0", "z")
    expect_article(desk, 2)
    keys(desk, "e")
    expect_unsent(desk, 4, "can't be reached")
    desk.context.set_offline(False)
    wait_until_saved(desk)
    assert standing_votes() == [("1", "not_hateful"), ("2", "unsure")]
    expect_article(desk, 3)


def test_unsent_votes_outlast_a_reload_and_can_be_undone_after_it(open_desk):
    store_numbered(3)
    desk = open_desk()
    desk.context.add_init_script("window.online = fetch; fetch = () => Promise.reject()")
    desk.reload()
    keys(desk, "e")
    desk.reload()
    expect_unsent(desk, 1, "can't be reached")
    expect(desk.locator("#title")).to_have_count(0)
    keys(desk, "z")
    expect_unsent(desk, 2, "can't be reached")
    desk.evaluate("void (fetch = online)")
    expect_article(desk, 1)
    assert [(vote.verdict, bool(vote.undone_at)) for vote in Vote.objects.all()] == [
        ("unsure", True)
    ]


def test_a_vote_whose_answer_was_lost_counts_once(open_desk):
    store_numbered(2)
    desk = open_desk()
    desk.route("**/sync/", lambda route: route.fetch() and route.abort(), times=2)
    press(desk, "0")
    assert Vote.objects.count() == 1
    expect(desk.locator("#today")).to_have_text("1")


def test_a_draft_and_a_vote_outlast_a_reload_an_expired_login_and_an_undo(passwords, open_desk):
    store(HOSTILE)
    desk = open_desk()
    keys(desk, "g", "2", "n", "a")
    expect(desk.get_by_role("status")).to_contain_text("draft is kept", use_inner_text=True)
    desk.reload()
    desk.context.clear_cookies(name="mercek_session")
    keys(desk, "Enter")
    expect_unsent(desk, 1, "Your login has expired")
    desk.get_by_role("link", name="Log in again").click()
    wait_until_saved(log_in(desk, "first"))
    expect(desk.locator("#stage")).to_contain_text("The queue is empty", use_inner_text=True)
    assert marked_words() == ["Kalleş Yunan yine sözünü tutmadı."]
    press(desk, "z")
    expect(desk.locator(".findings q")).to_have_text(["Kalleş Yunan yine sözünü tutmadı."])
    expect(desk.locator("#note")).to_have_value("a")


def test_a_login_in_another_tab_changes_the_token_and_the_vote_still_arrives(passwords, open_desk):
    store_numbered(2)
    desk = open_desk()
    desk.context.clear_cookies()
    keys(desk, "0")
    expect_unsent(desk, 1, "Your login has expired")
    log_in_beside(desk, "first")
    wait_until_saved(desk)
    assert standing_votes() == [("1", "not_hateful")]


def test_on_a_shared_laptop_votes_wait_for_their_own_coder(passwords, open_desk):
    store_numbered(8)
    desk = open_desk()
    address, tab = desk.url, log_in_beside(desk, "second")
    keys(desk, "e")
    expect_unsent(desk, 1, "Someone else has logged in")
    desk.close()
    tab.goto(address)
    press(tab, "0")
    assert [vote.coder.username for vote in Vote.objects.all()] == ["second"]
    tab.goto(address.replace("/desk/", "/login/"))
    log_in(tab, "first")
    expect(tab.locator("#last")).to_have_text("Previous: Unsure")
    wait_until_saved(tab)
    assert Vote.objects.get(verdict="unsure").coder.username == "first"


def test_a_refused_vote_is_told_and_its_article_comes_back_with_the_draft(open_desk):
    store(HOSTILE, title="Pazar")
    desk = open_desk()
    keys(desk, "g", "5")
    Category.objects.filter(slug="exclusion").delete()
    press(desk, "Enter")
    expect(desk.locator("#notices")).to_contain_text("Pazar Your vote was not saved")
    expect(desk.locator(".findings q")).to_have_count(1)


def test_a_refused_undo_is_told_and_its_article_leaves_again(open_desk, analyst):
    first, _ = store_numbered(2)
    desk = open_desk()
    press(desk, "e")
    decide(analyst, first, "not_hateful")
    press(desk, "z")
    expect(desk.locator("#notices")).to_contain_text("can no longer be undone")
    expect_article(desk, 2)


def test_a_vote_that_the_browser_cannot_keep_leaves_its_article_on_screen(open_desk):
    store_numbered(2)
    desk = open_desk()
    desk.evaluate("""() => {
      for (let size = 1 << 22; size; size >>= 1) {
        try { localStorage.setItem(size, "x".repeat(size)); } catch {}
      }
    }""")
    keys(desk, "0")
    expect(desk.locator("#trouble")).to_contain_text("no room to keep", use_inner_text=True)
    expect_article(desk, 1)


def test_a_second_tab_takes_over_so_that_no_article_is_read_twice(open_desk):
    store_numbered(3)
    desk = open_desk()
    tab = desk.context.new_page()
    tab.goto(desk.url)
    expect(desk.locator("#trouble")).to_contain_text("open in another tab", use_inner_text=True)
    keys(desk, "e")
    press(tab, "0")
    assert standing_votes() == [("1", "not_hateful")]
