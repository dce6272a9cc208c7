"""`mercek demo`, as a newcomer meets it."""

import pytest
from playwright.sync_api import expect

from tests.journeys.steps import exported, log_in
from tests.processes import serving

PAGES = "dashboard articles articles/1 desk review agreement quarantine sources sources/1 models"
PAGES += " models/triage"
PAGES += " lexicon lexicon/groups/1 lexicon/patterns/new people people/1 jobs account"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("demo")


@pytest.fixture(scope="module")
def demo(home):
    with serving(home, "demo") as server:
        yield server


def test_the_demo_is_crawled_apart_from_real_data(demo, home):
    articles = exported(home / "demo")
    assert len(articles) >= 150
    assert all(article["url"].startswith("http://127.0.0.1:") for article in articles)
    assert sum(len(article["votes"]) == 2 for article in articles) > 50
    assert sum(article["quarantined"] for article in articles) >= 4
    assert not (home / "mercek.sqlite3").exists()


@pytest.mark.parametrize(("role", "start"), [("volunteer", "desk"), ("analyst", "today")])
def test_each_printed_login_leads_to_its_work(visit, demo, role, start):
    page = log_in(visit(demo.address), role, demo.passwords[role])
    assert page.url == f"{demo.address}/{start}/"
    expect(page.locator(".demo-note")).to_contain_text("invented")
    expect(page.locator(".demo-note")).to_contain_text("model-labelled")


def test_some_articles_wait_for_two_blind_coders(visit, demo):
    page = log_in(visit(f"{demo.address}/agreement/"), "analyst", demo.passwords["analyst"])
    assert "Still waiting for a blind vote: 0" not in page.inner_text("main")
    assert 0 < float(page.inner_text("#kappa")) < 1


@pytest.mark.parametrize(("language", "width"), [("tr", 360), ("en", 1280)])
def test_every_page_opens_and_fits_the_screen(visit, demo, language, width):
    page = visit(demo.address, locale=language, viewport={"width": width, "height": 720})
    log_in(page, "admin", demo.passwords["admin"])
    for path in PAGES.split():
        assert page.goto(f"{demo.address}/{path}/").ok, path
        assert page.get_attribute("html", "lang") == language
        assert page.evaluate("document.documentElement.scrollWidth") <= width, path
