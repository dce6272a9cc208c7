"""Files go in by the browser: the column picker, the report, and the undo."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from crawler.models import Article
from monitor.jobs import board
from monitor.jobs.attempt import Attempt
from tests.journeys.test_accessibility import WCAG_AA
from tests.press import GARBLED, HARMLESS, HOSTILE, NO_GROUP
from tests.sheets import delimited, saved, workbook


def work(page):
    """Does the waiting job as a worker would, while the page shows its progress."""
    expect(page.get_by_text("It starts as soon as a worker is free.")).to_be_visible()
    job = board.claim("default")
    Attempt(job.id, job.attempt).run()


def check_accessible(page):
    results = Axe().run(page, options=WCAG_AA)
    assert not results.violations_count, results.generate_report()


def test_an_admin_imports_tables_picks_a_column_reads_the_report_and_undoes_it(
    open_as, admin, tmp_path, monkeypatch
):
    monkeypatch.setattr(board, "wake", lambda _queue: None)
    monkeypatch.setattr("signal.signal", lambda *_handler: None)
    clear = [["Tarih", "Metin"], ["03.02.2025", HARMLESS], ["dün", NO_GROUP], ["", GARBLED]]
    unclear = [["Gazete", "Spot", "Gövde"], ["Örnek", "Pazarda", HOSTILE]]
    page = open_as(admin, "/imports/")
    page.get_by_label("Files").set_input_files(
        [
            saved(tmp_path / "şubat.csv", delimited(clear, ";").encode("cp1254", "replace")),
            saved(tmp_path / "eski.xlsx", workbook(Mart=unclear)),
        ]
    )
    check_accessible(page)
    page.get_by_role("button", name="Import the files").click()
    work(page)

    expect(page.get_by_text(HOSTILE)).to_be_visible()
    expect(page.get_by_label("Gazete")).to_have_value("outlet")
    check_accessible(page)
    page.get_by_label("Spot").select_option(label="Headline")
    page.get_by_label("Gövde").select_option(label="Text")
    page.get_by_role("button", name="Read the table").click()
    work(page)

    expect(page.locator(".figures dd")).to_have_text(["3", "1", "0", "1"])
    expect(page.get_by_role("row", name="şubat.csv, row 3")).to_contain_text("'dün' is no date")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download as CSV").click()
    assert "'dün' is no date" in download.value.path().read_text("utf-8-sig")
    assert Article.objects.get(title="Pazarda").text == HOSTILE

    page.get_by_role("link", name="Undo this import").click()
    check_accessible(page)
    page.get_by_role("button", name="Undo this import").click()
    expect(page.get_by_text("admin undid this import")).to_be_visible()
    assert not Article.objects.exists()
