import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier

import pytest
from django.db import connection

from annotation.decisions import settle
from annotation.labels import labels_of
from annotation.models import Comment, Decision, QueueItem, Vote
from tests.annotation.browserless import Browser
from tests.press import HARMLESS, HOSTILE, decide, decision, finding, handed, store, vote


def press(client, article, *findings, query="", **fields):
    form = {"findings": json.dumps(findings), **fields}
    return client.post(f"/review/{article.id}/{query}", form, follow=True)


def standing(article):
    return article.decisions.get(current=True).id


def listed(client, query=""):
    return [str(article) for article, _ in client.get(f"/review/{query}").context["rows"]]


def decided_findings(article):
    found = labels_of([article])[article.id].decided_findings
    return [(f.group, f.category, [article.text[a:b] for a, b in f.passages]) for f in found]


@pytest.fixture
def queue(archive):
    votes = {
        "agreed": [True, True],
        "disputed": [True, False],
        "doubted": ["unsure"],
        "faded": ["unreadable"],
        "harmless": [False, False],
    }
    return {name: store(f"{name} haber", title=name, votes=cast) for name, cast in votes.items()}


def test_a_disputed_article_is_listed_with_both_votes(blind, volunteer, second_volunteer, analyst):
    article = store(HOSTILE)
    vote(volunteer, "hateful", finding(article, "Kalleş Yunan"))
    vote(second_volunteer, "not_hateful")
    Vote.objects.update(note="<b>İroni</b> olabilir")
    assert f"/review/{article.id}/" in analyst.get("/review/").text
    page = analyst.get(f"/review/{article.id}/")
    assert "Vote of first" in page.text
    assert "Vote of second" in page.text
    assert "&lt;b&gt;İroni" in page.text
    assert [proposed["group"] for proposed in page.context["proposed"]] == ["greek"]


def test_each_filter_lists_its_own_articles(queue, analyst):
    assert listed(analyst) == ["agreed", "disputed", "doubted", "faded"]
    assert listed(analyst, "?only=hateful") == ["agreed", "disputed"]
    assert listed(analyst, "?only=disputed") == ["disputed"]
    assert listed(analyst, "?only=unsure") == ["doubted"]
    assert listed(analyst, "?only=unreadable") == ["faded"]
    assert "No article of this kind" in analyst.get("/review/?only=reopened").text


def test_deciding_moves_on_within_the_filter_and_comes_round_to_what_was_skipped(queue, analyst):
    page = press(analyst, queue["disputed"], verdict="not_hateful", query="?only=hateful")
    assert page.context["article"] == queue["agreed"]
    page = press(analyst, queue["agreed"], verdict="not_hateful", query="?only=hateful")
    assert "No article of this kind" in page.text
    assert listed(analyst, "?decided") == ["agreed", "disputed"]


def test_accepting_a_vote_takes_its_findings_alone(blind, volunteer, second_volunteer, analyst):
    article = store(HOSTILE)
    vote(volunteer, "hateful", finding(article, "Kalleş Yunan"))
    vote(second_volunteer, "hateful", finding(article, "sözünü", category="enmity"))
    press(analyst, article, finding(article, "pazar"), accept=Vote.objects.last().id)
    assert decided_findings(article) == [("greek", "enmity", ["sözünü"])]
    assert "accepted the vote of second" in analyst.get(f"/articles/{article.id}/").text


@pytest.mark.parametrize("hateful", [None, True])
def test_an_imported_vote_is_accepted_with_the_findings_that_came_beside_it(analyst, hateful):
    article = store(HOSTILE, votes=[True], hateful=hateful, findings=[{"group": "greek"}])
    replacing = standing(article) if hateful else ""
    press(analyst, article, accept=Vote.objects.get().id, replacing=replacing)
    assert article.decisions.last().origin == "review"
    assert decided_findings(article) == [("greek", None, [])]


def test_an_unsure_vote_or_one_on_another_article_cannot_be_accepted(queue, analyst):
    for other in (queue["doubted"], queue["agreed"]):
        page = press(analyst, queue["doubted"], accept=other.votes.first().id)
        assert "can&#x27;t be accepted" in page.text
    press(analyst, queue["doubted"], verdict="unsure")
    assert decision(queue["doubted"]) is None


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
    assert "once both have voted" in press(analyst, article, accept=Vote.objects.get().id).text
    assert (decision(article), listed(analyst)) == (None, [])
    page = analyst.get(f"/articles/{article.id}/").text
    assert "Vote of" not in page
    assert 'id="prediction"' not in page
    assert "tag flagged" not in analyst.get("/articles/").text


def test_the_second_of_two_analysts_is_told_and_keeps_what_they_typed(analyst, admin):
    article = store(HOSTILE, votes=[True])
    decide(analyst, article, "not_hateful")
    typed = {"verdict": "hateful", "note": "Açık hakaret."}
    page = press(admin, article, finding(article, "Kalleş Yunan"), **typed)
    assert "while you were reading it" in page.text
    assert (len(page.context["proposed"]), page.context["note"]) == (1, "Açık hakaret.")
    assert (decision(article), Comment.objects.count()) == ("not_hateful", 0)
    press(admin, article, finding(article, "Kalleş Yunan"), **typed, replacing=standing(article))
    assert (decision(article), Comment.objects.get().text) == ("hateful", "Açık hakaret.")


def test_of_two_decisions_at_the_same_moment_one_is_made(transactional_db, analyst, admin):
    article, together = store(HOSTILE, votes=[True]), Barrier(2)

    def decide_at_once(client):
        together.wait()
        with closing(connection):
            return "while you were reading it" in decide(client, article, "not_hateful").text

    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(decide_at_once, [analyst, admin])) == [False, True]
    assert Decision.objects.count() == 1


def test_a_decision_sent_twice_is_made_once_without_complaint(analyst):
    article = store(HOSTILE, votes=[True])
    for _ in range(2):
        findings = [finding(article, "Yunan"), finding(article, "Kalleş")]
        page = press(analyst, article, *findings, verdict="hateful", note="Oybirliği.")
    assert "while you were reading it" not in page.text
    assert (Decision.objects.count(), Comment.objects.count()) == (1, 1)


def test_the_trail_says_who_changed_what(analyst, admin):
    article = store(HOSTILE, hateful=False)
    kept, dropped = finding(article, "Kalleş Yunan"), finding(article, "pazar")
    decide(analyst, article, "hateful", kept, dropped, replacing=standing(article))
    added = finding(article, "tutmadı", category="enmity")
    decide(admin, article, "hateful", kept, added, replacing=standing(article))
    page = " ".join(analyst.get(f"/articles/{article.id}/").text.split())
    _, first, second = page.split('class="trail"')[1].split('<span class="hint">')[1:4]
    assert "<strong>analyst</strong> · Not hateful → Hateful" in first
    assert "<strong>admin</strong>" in second
    assert '<del>Greeks, Swearing, insult or denigration <q lang="tr">pazar</q>' in second
    assert '<ins>Greeks, Enmity or war discourse <q lang="tr">tutmadı</q>' in second
    assert "Kalleş" not in second


def test_a_comment_decides_nothing_and_keeps_unfinished_findings(queue, analyst, admin):
    article = queue["disputed"]
    press(analyst, article, action="comment", note="<i>Bence</i> değil.")
    page = press(
        admin, article, finding(article, "haber", group=""), action="comment", note="Öyle."
    )
    assert page.text.index("&lt;i&gt;Bence") < page.text.index("Öyle.")
    assert (decision(article), len(page.context["proposed"]), page.context["note"]) == (None, 1, "")


def test_what_coders_decided_stays_in_review_once_it_is_reopened(queue, analyst):
    article = queue["harmless"]
    page = press(analyst, article, action="reopen", replacing=standing(article), note="İtiraz var.")
    assert "<strong>analyst</strong> · Reopened" in page.text
    settle([article.queue_item])
    assert (decision(article), listed(analyst, "?only=reopened")) == (None, ["harmless"])
    decide(analyst, article, "not_hateful")
    assert (decision(article), listed(analyst, "?only=reopened")) == ("not_hateful", [])


def test_a_reopened_import_awaits_review_and_the_same_file_does_not_decide_it_again(analyst):
    fields = {"title": "Pazar", "hateful": True, "passage": [33, 45]}
    article = store(HOSTILE, **fields)
    page = press(analyst, article, action="reopen", replacing=standing(article))
    assert len(page.context["proposed"]) == 1
    store(HOSTILE, **fields)
    assert (decision(article), listed(analyst)) == (None, ["Pazar"])


def test_no_one_reopens_or_replaces_a_decision_that_they_have_not_seen(analyst, admin):
    article = store(HOSTILE, hateful=False)
    first = standing(article)
    press(analyst, article, action="reopen", replacing=first)
    assert "was withdrawn" in decide(admin, article, "unreadable", replacing=first).text
    decide(analyst, article, "not_hateful")
    assert "Someone decided" in press(admin, article, action="reopen", replacing=first).text
    assert decision(article) == "not_hateful"


@pytest.mark.parametrize("marks_more", [False, True])
def test_imported_findings_without_a_passage_stay_unless_they_are_unticked(analyst, marks_more):
    bare = [{"group": "greek", "category": "enmity"}, {"group": "syrian"}]
    article = store(HOSTILE, hateful=True, findings=bare)
    (greek, ticked), _ = analyst.get(f"/review/{article.id}/").context["unplaced"]
    assert ticked
    more = [finding(article, "Kalleş")] * marks_more
    press(analyst, article, *more, verdict="hateful", keep=greek.id, replacing=standing(article))
    marked = [("greek", "insult", ["Kalleş"])] * marks_more
    assert decided_findings(article) == [*marked, ("greek", "enmity", [])]


def test_hateful_needs_a_finding(analyst):
    article = store(HOSTILE, votes=[True])
    assert "Select the hateful passage first" in press(analyst, article, verdict="hateful").text
    assert decision(article) is None


def test_an_article_that_an_analyst_decided_leaves_the_queue(volunteer, analyst):
    decide(analyst, store(), "not_hateful")
    assert "handout" not in handed(volunteer).context


def test_settling_a_harmless_vote_takes_three_queries(volunteer, django_assert_num_queries):
    article = store(HARMLESS)
    article.queue_item.assignments.update(done=True)
    Vote.objects.create(article=article, position=0, verdict="not_hateful", independent=False)
    items = list(QueueItem.objects.all())
    with django_assert_num_queries(3):
        settle(items)
    assert decision(article) == "not_hateful"


def test_a_note_on_a_harmless_vote_is_listed_until_an_analyst_decides(volunteer, analyst, settings):
    def listed():
        return [article for article, _ in analyst.get("/review/?only=noted").context["rows"]]

    noted, plain = store(), store(f"{HARMLESS} Sayı 2.")
    settings.MERCEK_BLIND_SHARE = 1
    sealed = store(f"{HARMLESS} Sayı 3.")
    browser = Browser(volunteer)
    notes = {noted: "Başlığa bakın", plain: "", sealed: "Kör not"}
    browser.send(*(browser.vote(article=a.id, note=note) for a, note in notes.items()))
    assert (listed(), decision(noted)) == ([noted], "not_hateful")
    assert not analyst.get("/review/").context["rows"]
    assert "Başlığa bakın" in analyst.get(f"/review/{noted.id}/?only=noted").text
    decide(analyst, noted, "not_hateful", replacing=noted.decisions.get().id)
    assert listed() == []
