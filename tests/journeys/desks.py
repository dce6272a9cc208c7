"""What the journeys at the desk share."""

from playwright.sync_api import expect

from annotation.models import Vote
from tests.press import HARMLESS, store


def store_numbered(count):
    """Articles with the headlines 1, 2 and so on, which the queue hands out in that order."""
    return [store(f"{HARMLESS} Sayı {n}.", title=str(n)) for n in range(1, count + 1)]


def keys(page, *names):
    for name in names:
        page.keyboard.press(name)


def expect_article(page, headline):
    expect(page.locator("#title")).to_have_text(str(headline))


def standing_votes():
    votes = Vote.objects.filter(undone_at=None).order_by("id")
    return list(votes.values_list("article__title", "verdict"))


def marked_words():
    vote = Vote.objects.get(undone_at=None)
    passages = [p for finding in vote.findings.order_by("id") for p in finding.passages.all()]
    return [vote.article.text[passage.start : passage.end] for passage in passages]
