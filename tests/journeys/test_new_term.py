"""A term begins: the guideline, a practice set, invitations, and a newcomer's way to the desk."""

from playwright.sync_api import expect

from tests.journeys.steps import PASSWORD, go, press
from tests.press import HARMLESS, HOSTILE, NO_GROUP, store


def write_the_guideline(page):
    page.get_by_role("link", name="Edit").click()
    page.get_by_label("English text").fill("## This term\n\nMark **whole** sentences.")
    page.get_by_role("button", name="Save as a new version").click()
    expect(page.locator(".versions li")).to_have_count(2)


def make_a_required_set(page):
    page.get_by_role("link", name="Manage the sets").click()
    page.get_by_label("Name").fill("First week")
    page.get_by_label("Use").select_option("required")
    page.get_by_role("button", name="Create the set").click()
    for title in ("Pazar", "Bank"):
        page.locator("#candidates").get_by_role("link", name=title).click()
        page.get_by_label("Explanation").fill(f"Why {title} was decided so.")
        page.get_by_role("button", name="Add it to the set").click()
    expect(page.locator("#cases li")).to_have_count(2)


def invite_two(page):
    go(page, "People")
    page.get_by_role("link", name="Invite a list").click()
    page.get_by_label("Names, addresses or both").fill(
        "Ayşe Işık <ayse@example.org>; Can Öz <c@example.org>"
    )
    page.get_by_label("Term").fill("Bahar")
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("button", name="Create 2 accounts").click()
    page.get_by_role("row", name="Ayşe Işık").get_by_role("button").click()
    expect(page.locator("#copied")).to_have_text("Copied")
    return page.evaluate("navigator.clipboard.readText()")


def practise(page, hateful):
    for _ in range(2):
        title = page.inner_text("#title")
        if title in hateful:
            page.keyboard.press("g")
            page.keyboard.press("2")
        press(page, "Enter" if title in hateful else "0")
        expect(page.locator(".panel")).to_contain_text(f"Why {title} was decided so.")
        press(page, "Enter")


def test_a_newcomer_is_invited_practises_and_reaches_the_desk(open_as, visit, admin):
    store(HOSTILE, title="Pazar", hateful=True)
    store(NO_GROUP, title="Bank", hateful=False)
    store(HARMLESS, title="Fidan")
    office = open_as(admin, "/guideline/", permissions=["clipboard-read", "clipboard-write"])
    write_the_guideline(office)
    make_a_required_set(office)

    page = visit(invite_two(office))
    page.fill("[name=new_password1]", PASSWORD)
    page.fill("[name=new_password2]", PASSWORD)
    press(page, "Enter")
    page.get_by_role("link", name="Start the practice").click()
    with page.expect_navigation():
        page.get_by_role("button", name="Begin").click()
    page.keyboard.press("k")
    expect(page.locator("#guideline").get_by_text("whole")).to_be_visible()
    practise(page, hateful=[])
    expect(page.locator("h1")).to_have_text("First week: Not passed yet")
    with page.expect_navigation():
        page.get_by_role("button", name="Try again").click()
    practise(page, hateful=["Pazar"])
    page.get_by_role("link", name="Go to the desk").click()
    expect(page.locator("#title")).to_have_text("Fidan")

    go(office, "People")
    office.get_by_label("Tick everyone").check()
    office.get_by_role("button", name="Switch off the ticked accounts").click()
    expect(office.get_by_role("status")).to_contain_text("Accounts switched off: 2.")
    page.reload()
    expect(page.locator("h1")).to_have_text("Log in")
