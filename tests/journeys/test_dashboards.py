"""Which outlets targeted Syrians most last quarter, with what kind of speech, and is it rising?"""

import pytest
from PIL import Image
from playwright.sync_api import expect

from crawler.records import Incoming
from monitor.dashboards.periods import DAY, usual_periods
from monitor.intake.pipeline import take_in
from tests.journeys.steps import go

DRAWN = "canvas => Chart.getChart(canvas).data.datasets"


@pytest.fixture
def quarters(transactional_db, archive):
    """Each outlet writes of Syrians ten times a quarter, and of Greeks always with hate."""
    quarter = usual_periods()["Last quarter"]
    hateful = {
        (quarter, "Ada Postası"): ["insult"] * 2,
        (quarter, "Çınar"): ["enmity"] * 6 + ["insult"],
        (quarter.previous(), "Ada Postası"): ["insult"],
        (quarter.previous(), "Çınar"): [],
    }
    rows = []
    for (period, outlet), categories in hateful.items():
        for number in range(10):
            findings = [{"group": "syrian", "category": c} for c in categories[number : number + 1]]
            about = {"outlet": outlet, "date": period.since + number * 9 * DAY}
            text = f"Suriyeli esnaf {len(rows)} gün sonra döndü."
            rows.append({"text": text, "hateful": bool(findings), "findings": findings, **about})
        greek = {"hateful": True, "findings": [{"group": "greek", "category": "insult"}]}
        rows.append({"text": "Kalleş Yunan yine sözünü tutmadı.", **greek, **about})
    take_in([Incoming.model_validate(row) for row in rows])


def test_an_analyst_learns_who_targeted_syrians_how_and_that_it_is_rising(
    quarters, analyst, open_as
):
    page = open_as(analyst, "/account/")
    go(page, "Dashboard")
    page.get_by_role("link", name="Last quarter").click()
    page.locator("#group").get_by_role("link", name="Syrians").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Syrians")

    expect(page.locator("#outlet tbody th")).to_have_text(["Çınar", "Ada Postası"])
    expect(page.locator("#outlet td.confirmed")).to_have_text(["7", "2"])
    expect(page.locator("#outlet td.change")).to_have_text(["+7 ▲ Rising", "+1"])
    page.wait_for_load_state()
    bars = page.locator("#outlet canvas").evaluate(DRAWN + ".map(bars => bars.data)")
    assert bars == [[7, 2], [0, 1]]
    expect(page.locator("#category tbody th").first).to_have_text("Enmity or war discourse")
    expect(page.locator("#outlet-category td")).to_have_text(["6", "1", "0", "2"])
    expect(page.locator("#comparison .tag")).to_have_text("Rising")
    expect(page.locator("#comparison a")).to_have_text(["9", "1"])

    with page.expect_download() as table:
        page.locator("#outlet").get_by_role("link", name="CSV").click()
    assert table.value.path().read_text("utf-8-sig").splitlines()[1].startswith('"Çınar";')

    page.locator("#outlet-category").get_by_role("link", name="6", exact=True).click()
    expect(page.locator("#count")).to_have_text("6")
    page.locator(".stories a").first.click()
    expect(page.locator(".labels .decision")).to_contain_text("Enmity or war discourse")


def test_charts_follow_dark_mode_and_are_dark_on_white_in_print_and_as_images(
    quarters, analyst, open_as
):
    page = open_as(analyst, "/dashboard/groups/syrian/", color_scheme="dark")
    canvas, colour = page.locator("#time canvas"), DRAWN + "[0].borderColor"
    in_the_dark = canvas.evaluate(colour)
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    on_paper = canvas.evaluate(colour)
    assert on_paper != in_the_dark
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    assert canvas.evaluate(colour) == in_the_dark

    for name in ("time", "outlet", "outlet-category"):
        with page.expect_download() as picture:
            page.locator(f"#{name}").get_by_role("button", name="Image").click()
        with Image.open(picture.value.path()) as image:
            assert image.convert("L").getpixel((0, 0)) == 255
            assert sum(image.convert("L").histogram()[:100]) > 5000

    page.emulate_media(color_scheme="light")
    page.wait_for_function(
        f"() => ({colour})(document.querySelector('#time canvas')) == '{on_paper}'"
    )
