"""From a flagged article on the Today page to a published report in Word."""

import docx
from playwright.sync_api import expect

from tests.newsroom import INSULT, quarter_of_hate
from tests.press import decide


def test_an_analyst_makes_publishes_and_downloads_a_report(open_as, analyst, tmp_path):
    articles = quarter_of_hate()
    page = open_as(analyst, "/")

    def press(name, role="button"):
        page.get_by_role(role, name=name, exact=True).click()

    expect(page.locator(".suspect .evidence")).to_have_text(["Kalleş", "Yunan"])
    page.get_by_label("Category").select_option("insult")
    press("Hateful")
    expect(page.get_by_text("No flagged article awaits a decision.")).to_be_visible()

    press("Reports", "link")
    press("New report", "link")
    press("Last month")
    assert page.get_by_label("From").input_value().endswith("-01")
    page.get_by_label("From").fill("2025-04-01")
    page.get_by_label("To", exact=True).fill("2025-06-30")
    page.get_by_label("Target group").select_option("syrian")
    page.get_by_label("Turkish title").fill("Suriyeliler, ikinci çeyrek")
    press("Show the report")
    report = page.locator(".report")
    expect(report).to_contain_text("most confirmed articles: Kale (3); Liman (1).")
    expect(report).to_contain_text("That is a rise")
    page.wait_for_function("() => Object.keys(Chart.instances).length === 4")

    press("Pick examples", "link")
    page.locator(f"#article-{articles['kale-2'].id}").get_by_role("button").click()
    press("Done", "link")
    page.locator("summary", has_text="Publish").click()
    press("Publish and freeze")
    expect(report).to_contain_text("Published on")

    overturned = articles["kale-2"]
    decide(analyst, overturned, "not_hateful", replacing=overturned.decisions.get().id)
    press("Türkçe", "link")
    with page.expect_download() as download:
        press("Download for Word", "link")
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    paragraphs = [paragraph.text for paragraph in docx.Document(file).paragraphs]
    assert file.name == "mercek-2025-04-01-2025-06-30-tr.docx"
    assert paragraphs[0] == "Suriyeliler, ikinci çeyrek"
    assert f"“{INSULT}”" in paragraphs
    assert any("Kale (3); Liman (1)" in text for text in paragraphs)

    press("See what has changed", "link")
    expect(page.get_by_role("heading", name="No longer confirmed")).to_be_visible()
