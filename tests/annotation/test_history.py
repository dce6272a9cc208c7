from annotation.models import Vote
from tests.annotation.browserless import Browser, undoing
from tests.press import HARMLESS, HOSTILE, decide, finding, store, vote


def test_the_history_holds_ones_own_standing_votes_and_no_others(volunteer, second_volunteer):
    article = store(HOSTILE)
    browser = Browser(volunteer)
    undone = browser.vote()
    ballot = browser.vote("hateful", finding(article, "Kalleş Yunan"), note="<b>açık</b>")
    browser.send(undone, undoing(undone), ballot)
    store(HARMLESS, title="Fidan")
    vote(second_volunteer, "not_hateful")

    page = volunteer.get("/desk/history/")
    assert [row.headline for row in page.context["page"]] == [HOSTILE]
    assert [day.votes for day in page.context["days"]] == [1, 0, 0, 0, 0, 0, 0]
    assert dict(page.context["counts"])["Not hateful"] == 0

    address = f"/desk/history/{Vote.objects.get(verdict='hateful').id}/"
    assert "&lt;b&gt;açık" in volunteer.get(address).text
    assert '<q lang="tr">Kalleş Yunan</q>' in volunteer.get(address).text
    assert second_volunteer.get(address).status_code == 404


def test_the_history_tells_an_analysts_decision_but_not_the_other_blind_vote(
    blind, volunteer, second_volunteer, analyst
):
    article = store()
    vote(volunteer, "not_hateful")
    vote(second_volunteer, "not_hateful")
    assert "Decided" not in volunteer.get("/desk/history/").text
    decide(analyst, article, "unreadable", replacing=article.decisions.get().id)
    assert "Decided in review: Unreadable" in volunteer.get("/desk/history/").text


def test_an_empty_history_leads_to_the_desk(volunteer):
    assert "Your first article waits at the desk" in volunteer.get("/desk/history/").text
