"""What only a browser can show of the desk."""

import pytest
from playwright.sync_api import expect

from tests.journeys.steps import create_first_admin, exported, log_in, press
from tests.press import write_rows
from tests.processes import mercek, serving

TEXT = (
    "\n😀 İlk 👩‍👩‍👧 satır q\u0307 <b>burada</b>.\r\n\r\nErmeniler geldi. 𝒜 Sonra Rumlar da geldi."
)


@pytest.fixture
def desk(visit, tmp_path):
    rows = write_rows(tmp_path / "rows.jsonl", {"text": TEXT, "title": "Yahudiler ve komşuları"})
    mercek(tmp_path, "import_articles", rows)
    with serving(tmp_path) as server:
        page = create_first_admin(visit, server)
        page.goto(f"{server.address}/desk/")
        yield page


def marked_words(home):
    [row] = exported(home)
    return [row["text"][span["start"] : span["end"]] for span in row["spans"]]


def test_passages_stay_on_their_words_after_emoji_and_line_ends(desk, tmp_path):
    desk.get_by_role("button", name="Hateful").last.click()
    expect(desk.get_by_role("alert")).to_contain_text("Select the hateful passage first")
    desk.locator("#text mark", has_text="Rumlar").dblclick()
    desk.get_by_role("button", name="Symbolization").click()
    for key in "g1g3":
        desk.keyboard.press(key)
    quotes = ["Rumlar", "Yahudiler ve komşuları", "Ermeniler geldi."]
    expect(desk.locator(".findings q")).to_have_text(quotes)
    groups = desk.get_by_label("Target group").all()
    assert [group.input_value() for group in groups] == ["rum", "jewish", "armenian"]
    expect(desk.get_by_role("button", name="Not hateful")).to_be_disabled()
    desk.locator("#title").click()
    press(desk, "Enter")
    assert marked_words(tmp_path) == ["Ermeniler geldi.", "Rumlar"]


def test_findings_survive_a_reload_an_expired_login_and_an_undo(desk, tmp_path):
    for key in "gg2":
        desk.keyboard.press(key)
    desk.reload()
    desk.context.clear_cookies(name="mercek_session")
    press(desk, "Enter")
    log_in(desk, "admin")
    press(desk, "Enter")
    expect(desk.get_by_role("status")).to_contain_text("Saved: Hateful")
    press(desk, "z")
    expect(desk.locator(".findings q")).to_have_text(["Ermeniler geldi."])
    assert marked_words(tmp_path) == []
