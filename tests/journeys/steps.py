"""What people do in every journey."""

import json
import re

from playwright.sync_api import expect

from tests.processes import mercek

PASSWORD = "mavi kapı yedi basamak"


def press(page, key):
    """Press a key that sends a form, and wait until the server has answered."""
    if page.locator(".desk-bar").count():
        page.keyboard.press(key)
        wait_until_saved(page)
    else:
        with page.expect_navigation():
            page.keyboard.press(key)


def wait_until_saved(desk):
    expect(desk.locator("#work")).to_have_attribute("data-state", re.compile("saved|draft"))


def go(page, name):
    page.get_by_role("navigation").get_by_role("link", name=name, exact=True).click()
    page.wait_for_load_state()


def log_in(page, username, password=PASSWORD):
    page.fill("[name=username]", username)
    page.fill("[name=password]", password)
    press(page, "Enter")
    return page


def create_first_admin(visit, server):
    page = visit(server.setup_link)
    page.get_by_label("Username").fill("admin")
    page.fill("[name=password1]", PASSWORD)
    page.fill("[name=password2]", PASSWORD)
    press(page, "Enter")
    return page


def exported(home):
    return [json.loads(line) for line in mercek(home, "export_articles").stdout.splitlines()]
