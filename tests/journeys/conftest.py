"""A real browser, on the whole running `mercek` or on its pages alone."""

import os
import shutil
import threading

import pytest
from django.core.wsgi import get_wsgi_application
from playwright.sync_api import Error, expect, sync_playwright
from waitress.server import create_server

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

    def visit(address, cookies=(), **options):
        contexts.append(browser.new_context(**{"locale": "en", **options}))
        contexts[-1].add_cookies(list(cookies))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda m: "Content Security" in m.text and faults.append(m.text))
        page.goto(address)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture(scope="module")
def site():
    """The pages without the workers, in this process, so that a test can use the ORM too."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        server = create_server(get_wsgi_application(), host="127.0.0.1", port=0)
        threading.Thread(target=server.run, daemon=True).start()
        yield f"http://127.0.0.1:{server.effective_port}"
        server.task_dispatcher.shutdown()


@pytest.fixture
def open_as(site, transactional_db, visit, settings):
    """Opens a page in a browser that has this client's login."""

    def open_as(client, path, **options):
        name = settings.SESSION_COOKIE_NAME
        cookie = {"name": name, "value": client.cookies[name].value, "url": site}
        return visit(site + path, [cookie], **options)

    return open_as


@pytest.fixture
def open_desk(open_as, volunteer):
    """Opens the desk of `volunteer` or of another client, and waits for it to fetch ahead."""

    def open_desk(client=volunteer, **options):
        page = open_as(client, "/desk/", **options)
        expect(page.locator("#stage[data-dealt]")).to_be_attached()
        return page

    return open_desk
