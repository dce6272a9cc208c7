"""Review and agreement in a browser."""

import pytest
from playwright.sync_api import expect

from annotation.labels import labels_of
from annotation.models import Comment, Decision
from tests.journeys.steps import press
from tests.press import HARMLESS, HOSTILE, decide, decision, finding, store, vote


def decided_words(article):
    findings = labels_of([article])[article.id].decided_findings
    return [article.text[start:end] for found in findings for start, end in found.passages]


@pytest.fixture
def disputed(transactional_db, blind, volunteer, second_volunteer):
    article = store(HOSTILE, title="Pazar")
    vote(volunteer, "hateful", finding(article, "Kalleş Yunan"))
    vote(second_volunteer, "not_hateful")
    return article


def test_a_meeting_goes_by_one_key_an_article(disputed, open_as, analyst):
    doubted = store(HARMLESS, title="Fidan", votes=["unsure", False])
    copy = store(
        f"😀 {HOSTILE}".replace("Kalleş Yunan", "KALLEŞ YUNAN"), title="Kopya", votes=["unsure"]
    )
    page = open_as(analyst, f"/review/{disputed.id}/")
    press(page, "v")
    expect(page.locator("#title")).to_have_text("Fidan")
    press(page, "a")
    assert decision(copy) is None
    press(page, "c")
    press(page, "b")
    expect(page.locator("main")).to_contain_text("Nothing awaits review")
    assert (decided_words(disputed), decided_words(copy)) == (["Kalleş Yunan"], ["KALLEŞ YUNAN"])
    assert decision(doubted) == "not_hateful"

    press(page, "z")
    page.keyboard.press("n")
    page.keyboard.type("Bir daha bakalım")
    page.keyboard.press("Escape")
    press(page, "r")
    expect(page.locator(".trail")).to_contain_text("Bir daha bakalım")
    expect(page.get_by_label("Comment N")).to_have_value("")
    assert decision(doubted) is None


def test_a_comment_keeps_the_findings_and_the_second_decider_loses_nothing(
    disputed, open_as, analyst, admin
):
    page = open_as(analyst, f"/review/{disputed.id}/")
    for key in "g3":
        page.keyboard.press(key)
    box = page.get_by_label("Comment N")
    box.fill("İki bulgu var.")
    page.get_by_role("button", name="Send the comment").click()
    expect(page.locator(".trail")).to_contain_text("İki bulgu var.")
    expect(box).to_have_value("")

    decide(admin, disputed, "not_hateful")
    box.fill("Açık hakaret.")
    page.keyboard.press("Escape")
    press(page, "Enter")
    expect(page.get_by_role("alert")).to_contain_text("while you were reading it")
    expect(page.locator(".findings q")).to_have_count(2)
    expect(box).to_have_value("Açık hakaret.")
    press(page, "Enter")
    assert decided_words(disputed) == ["Kalleş Yunan", "Kalleş Yunan yine sözünü tutmadı."]
    assert Comment.objects.count() == 2


def test_an_imported_finding_without_a_passage_is_enough_for_hateful(open_as, analyst):
    article = store(HOSTILE, hateful=True, findings=[{"group": "greek", "category": "insult"}])
    page = open_as(analyst, f"/review/{article.id}/")
    expect(page.get_by_label("Greeks, Swearing")).to_be_checked()
    press(page, "Enter")
    confirmed = Decision.objects.get(current=True, origin="review")
    assert confirmed.findings.get().group.slug == "greek"


def test_a_cell_of_the_agreement_table_leads_to_its_article(disputed, open_as, analyst):
    page = open_as(analyst, "/agreement/")
    page.get_by_role("link", name="Pairs of coders").click()
    page.get_by_role("row", name="first · second").get_by_role("link").click()
    page.get_by_role("link", name="Pazar").click()
    expect(page.locator(".labels .vote")).to_have_count(2)
