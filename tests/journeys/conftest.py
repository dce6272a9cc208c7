"""A real browser. Journeys reach the running server through it and `mercek` alone."""

import os
import shutil

import pytest
from playwright.sync_api import Error, expect, sync_playwright

expect.set_options(timeout=120_000)


@pytest.fixture(scope="module")
def browser():
    """Only for a module: Django's ORM refuses to run beside Playwright's event loop."""
    installed = next(filter(None, map(shutil.which, ["chromium", "google-chrome"])), None)
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=installed)
        except Error:
            if os.environ.get("CI"):
                raise
            pytest.skip("no Chromium; `uv run playwright install chromium` gets one")
        yield browser
        browser.close()


@pytest.fixture
def visit(browser):
    """Opens an address in a browser of its own. A script error or a blocked file fails the test."""
    contexts, faults = [], []

    def visit(address, **options):
        contexts.append(browser.new_context(**{"locale": "en", **options}))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda m: "Content Security" in m.text and faults.append(m.text))
        page.goto(address)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not faults
