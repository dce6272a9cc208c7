"""An analyst searches, reads the hits in context, saves the search and has its results read."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.journeys.test_accessibility import WCAG_AA
from tests.press import NO_GROUP, handed, store


def test_from_a_query_to_the_desk(open_as, analyst, volunteer):
    article = store("Mahallede IRKÇI yazılar silindi. Irkçılara tepki büyüdü.", title="Duvarlar")
    store(NO_GROUP)
    page = open_as(analyst, "/articles/")

    def is_accessible():
        results = Axe().run(page, options=WCAG_AA)
        assert not results.violations_count, results.generate_report()

    page.get_by_role("searchbox").fill("ırkçı -park")
    page.keyboard.press("Enter")
    expect(page.locator("mark")).to_have_text(["IRKÇI", "Irkçılara"])
    page.get_by_text("How to search").click()
    is_accessible()

    page.get_by_role("link", name="Word in context").click()
    expect(page.locator("td.hit")).to_have_text(["IRKÇI", "Irkçılara"])
    page.get_by_text("Save this search").click()
    is_accessible()
    page.get_by_label("Name of the search").fill("Duvar yazıları")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("Saved as")

    page.get_by_role("link", name="Saved searches").click()
    is_accessible()
    page.get_by_role("link", name="Duvar yazıları").click()
    page.get_by_text("Send to the queue").click()
    page.get_by_role("button", name="Send 1 article").click()
    expect(page.get_by_role("status")).to_have_text("1 article now awaits a vote.")
    assert handed(volunteer).context["article"] == article
