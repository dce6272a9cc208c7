from datetime import timedelta

import pytest
from django.utils import timezone

from annotation.marks import Mark, marked
from annotation.models import Assignment, Finding, QueueItem, Vote
from crawler.scans import store_scan
from monitor.demo.samples import samples
from monitor.demo.scans import draw_scan
from tests.press import HARMLESS, HOSTILE, decide, decision, finding, handed, store, vote


def undo(client):
    return client.post(
        f"/desk/undo/{Vote.objects.filter(coder=client.user).last().id}/", follow=True
    )


def test_group_names_are_marked_and_text_stays_text(volunteer):
    store("<script>alert(1)</script> Suriyeli çocuklar okula başladı.", title="<b>Okul</b>")
    page = handed(volunteer).text
    assert '<mark class="mention" title="Syrians">Suriyeli</mark>' in page
    assert "<script>alert" not in page
    assert "<b>Okul" not in page


def test_marks_may_overlap():
    html = marked("a<b>c", [Mark(0, 3, "x"), Mark(2, 4, "y", '"')])
    assert html == (
        '<mark class="x" title="">a&lt;</mark><mark class="x y" title="&quot;">b</mark>'
        '<mark class="y" title="&quot;">&gt;</mark>c'
    )


def test_a_single_not_hateful_decides(volunteer):
    article = store()
    vote(volunteer, "not_hateful")
    assert decision(article) == "not_hateful"


@pytest.mark.parametrize("verdict", ["hateful", "unsure", "unreadable"])
def test_every_other_verdict_goes_to_review(volunteer, verdict):
    article = store(HOSTILE)
    vote(volunteer, verdict, finding(article, "Kalleş Yunan"))
    assert QueueItem.objects.get().state == "review"
    assert decision(article) is None


def test_passages_of_one_group_and_category_are_one_finding(volunteer):
    article = store(HOSTILE, title="Başlık")
    headline = {"group": "greek", "category": "enmity", "in_title": True}
    vote(volunteer, "hateful", finding(article, "Kalleş"), finding(article, "Yunan"), headline)
    insult, enmity = Finding.objects.order_by("category")
    assert [article.text[p.start : p.end] for p in insult.passages.all()] == ["Kalleş", "Yunan"]
    assert enmity.in_title


@pytest.mark.parametrize(
    "findings",
    [
        [],
        [{"group": "greek", "category": "insult"}],
        [{"group": "greek", "passages": [[0, 5]]}],
        [{"group": "martian", "category": "insult", "passages": [[0, 5]]}],
        [{"group": "greek", "category": "insult", "passages": [[0, 5000]]}],
        ["rubbish"],
    ],
)
def test_a_hateful_vote_needs_a_group_a_category_and_a_passage(volunteer, findings):
    article = store(HOSTILE)
    vote(volunteer, "hateful", *findings)
    page = handed(volunteer)
    assert not Vote.objects.exists()
    assert page.context["article"] == article
    assert 'role="alert"' in page.text


def test_a_vote_sent_twice_counts_once(volunteer):
    store()
    page = handed(volunteer)
    vote(volunteer, "not_hateful", page=page)
    vote(volunteer, "not_hateful", page=page)
    vote(volunteer, "unsure", page=page)
    assert Vote.objects.get().verdict == "not_hateful"
    assert "your first vote stands" in handed(volunteer).text


def test_nobody_votes_with_what_was_handed_to_another(volunteer, second_volunteer):
    store()
    vote(second_volunteer, "not_hateful", page=handed(volunteer))
    assert "handed to someone else" in handed(second_volunteer).text
    volunteer.post("/desk/", {"handout": "x", "verdict": "unsure"})
    assert "could not read" in handed(volunteer).text
    assert not Vote.objects.exists()


def test_a_late_vote_is_kept_and_reopens_a_harmless_decision(volunteer, second_volunteer):
    article = store(HOSTILE)
    late = handed(volunteer)
    Assignment.objects.update(leased_until=timezone.now() - timedelta(seconds=1))
    vote(second_volunteer, "not_hateful")
    vote(volunteer, "hateful", finding(article, "Kalleş Yunan"), page=late)
    assert Vote.objects.count() == 2
    assert (decision(article), QueueItem.objects.get().state) == (None, "review")
    assert not Vote.objects.filter(independent=True).exists()


def test_the_suggestion_is_shown_with_its_reason_and_the_vote_records_it(volunteer):
    store(HOSTILE)
    assert "A hostile word right before the group" in handed(volunteer).text
    vote(volunteer, "unsure")
    assert Vote.objects.get().suggested is True


def test_neither_blind_coder_gets_the_suggestion_or_the_other_vote(
    blind, volunteer, second_volunteer
):
    article = store(HOSTILE)
    assert article.prediction.flagged
    for coder in (volunteer, second_volunteer):
        page = handed(coder).text
        assert not any(sign in page for sign in ("Suggestion", "evidence", "passages", "Vote of"))
        vote(coder, "hateful", finding(article, "Kalleş Yunan"))
    assert [vote.suggested for vote in Vote.objects.all()] == [None, None]


def test_a_blind_article_is_decided_only_by_both_votes(blind, volunteer, second_volunteer):
    article = store()
    vote(volunteer, "not_hateful")
    assert decision(article) is None
    vote(second_volunteer, "not_hateful")
    assert decision(article) == "not_hateful"


def test_undo_brings_the_article_back_and_keeps_the_record(volunteer):
    store(HARMLESS)
    article = store(HOSTILE)
    vote(volunteer, "not_hateful")
    handed(volunteer)
    assert undo(volunteer).context["article"] == article
    assert decision(article) is None
    vote(volunteer, "unsure")
    assert [(v.verdict, bool(v.undone_at)) for v in article.votes.order_by("id")] == [
        ("not_hateful", True),
        ("unsure", False),
    ]


def test_a_vote_that_an_analyst_has_built_on_cannot_be_undone(volunteer, analyst):
    article = store()
    vote(volunteer, "unsure")
    decide(analyst, article, "not_hateful")
    assert "can no longer be undone" in undo(volunteer).text


def test_a_coder_who_may_read_the_other_blind_vote_cannot_change_their_own(
    blind, volunteer, analyst
):
    store()
    vote(volunteer, "unsure")
    vote(analyst, "not_hateful")
    assert "can no longer be undone" in undo(analyst).text
    assert "was taken back" in undo(volunteer).text


def test_volunteers_see_only_the_scans_of_their_own_articles(volunteer, second_volunteer, analyst):
    article = store()
    article.scan = store_scan(draw_scan(samples()[0]))
    article.save()
    handed(volunteer)
    address = f"/articles/{article.id}/scan/"
    assert volunteer.head(address)["Content-Type"] == "image/png"
    assert analyst.head(address).status_code == 200
    assert second_volunteer.head(address).status_code == 403
