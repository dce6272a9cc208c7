from annotation.models import Decision, Vote
from tests.press import HOSTILE, decide, decision, finding, handed, store, vote


def test_a_disputed_article_is_listed_with_both_votes(blind, volunteer, second_volunteer, analyst):
    article = store(HOSTILE)
    vote(volunteer, "hateful", finding(article, "Kalleş Yunan"))
    vote(second_volunteer, "not_hateful")
    assert f"/review/{article.id}/" in analyst.get("/review/").text
    page = analyst.get(f"/review/{article.id}/")
    assert "Vote of first" in page.text
    assert "Vote of second" in page.text
    assert [proposed["group"] for proposed in page.context["proposed"]] == ["greek"]


def test_a_decision_has_findings_of_its_own_and_leaves_the_votes_alone(volunteer, analyst):
    article = store(HOSTILE)
    vote(volunteer, "hateful", finding(article, "Kalleş Yunan"))
    page = decide(analyst, article, "hateful", finding(article, "Yunan", category="enmity"))
    assert "Nothing awaits review" in page.text
    assert Decision.objects.get().findings.get().category.slug == "enmity"
    assert Vote.objects.get().findings.get().category.slug == "insult"


def test_no_one_sees_or_decides_a_blind_article_before_both_votes(blind, volunteer, analyst):
    article = store(HOSTILE)
    vote(volunteer, "hateful", finding(article, "Kalleş Yunan"))
    assert "once both have voted" in decide(analyst, article, "not_hateful").text
    assert decision(article) is None
    page = analyst.get(f"/articles/{article.id}/").text
    assert "Vote of" not in page
    assert 'id="prediction"' not in page
    assert "tag flagged" not in analyst.get("/articles/").text


def test_the_second_of_two_analysts_is_told(analyst, admin):
    article = store(HOSTILE, votes=[True])
    decide(analyst, article, "not_hateful")
    page = decide(admin, article, "hateful", finding(article, "Kalleş Yunan"))
    assert "while you were reading it" in page.text
    assert page.context["proposed"], "their findings are still on the page"
    assert decision(article) == "not_hateful"


def test_a_changed_decision_leaves_a_trail(analyst):
    article = store(HOSTILE, hateful=False)
    earlier = Decision.objects.get()
    decide(analyst, article, "hateful", finding(article, "Kalleş Yunan"), replacing=earlier.id)
    assert decision(article) == "hateful"
    assert "Earlier decision" in analyst.get(f"/articles/{article.id}/").text


def test_an_article_that_an_analyst_decided_leaves_the_queue(volunteer, analyst):
    decide(analyst, store(), "not_hateful")
    assert "The queue is empty" in handed(volunteer).text


def test_unsure_is_no_decision(analyst):
    article = store(votes=["unsure"])
    decide(analyst, article, "unsure")
    assert decision(article) is None
