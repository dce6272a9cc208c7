import json

import pytest

from annotation.agreement import Scope
from annotation.models import Finding, PracticeAnswer, PracticeSet, Preferences, Vote
from annotation.practice import practice_due
from crawler.models import TargetGroup
from tests.annotation.browserless import Browser, undoing
from tests.press import HARMLESS, HOSTILE, NO_GROUP, decide, finding, handed, store, vote


def add(analyst, practice_set, article, explanation="Açıklama <b>burada</b>."):
    form = {"explanation": explanation, "decision": article.decisions.get(current=True).id}
    return analyst.post(f"/practice/cases/{article.id}/?set={practice_set.id}", form, follow=True)


@pytest.fixture
def hateful(archive):
    found = {"group": "greek", "category": "insult", "passages": [[33, 45]]}
    return store(HOSTILE, hateful=True, findings=[found])


@pytest.fixture
def lesson(analyst, hateful):
    """One hateful article in six, so that "not hateful" to all is right 83 times in 100."""
    analyst.post("/practice/sets/", {"name": "İlk", "state": "required", "pass_mark": 80})
    lesson = PracticeSet.objects.get()
    for article in [hateful, *(store(f"{NO_GROUP} {n}", hateful=False) for n in range(5))]:
        add(analyst, lesson, article)
    return lesson


def begin(client, lesson):
    return client.post(f"/practice/sets/{lesson.id}/begin/", follow=True)


def answer(client, page, verdict):
    article = page.context["article"]
    findings = [finding(article, article.text[:5])] if verdict == "hateful" else []
    form = {"case": page.context["case"].id, "verdict": verdict, "findings": json.dumps(findings)}
    return client.post(page.request["PATH_INFO"], form, follow=True)


def work_through(client, lesson, verdict=None):
    page = begin(client, lesson)
    while "case" in page.context:
        answer(client, page, verdict or page.context["case"].decision.verdict)
        page = client.get(page.request["PATH_INFO"])
    return page


def test_the_desk_opens_only_after_a_pass(lesson, volunteer):
    store()
    assert "handout" not in handed(volunteer).context
    assert "İlk: Passed" in work_through(volunteer, lesson).text
    assert "handout" in handed(volunteer).context


@pytest.mark.parametrize("verdict", ["not_hateful", "hateful", "unsure"])
def test_one_answer_to_all_never_passes(lesson, volunteer, verdict):
    PracticeSet.objects.update(pass_mark=1)
    assert "Not passed yet" in work_through(volunteer, lesson, verdict).text
    assert practice_due(volunteer.user) == lesson


def test_a_failed_set_can_be_tried_again_and_analysts_see_both_attempts(lesson, volunteer, analyst):
    work_through(volunteer, lesson, "not_hateful")
    work_through(volunteer, lesson)
    page = analyst.get(f"/practice/sets/{lesson.id}/")
    [(_, attempts)] = page.context["learners"]
    assert [attempt.passed for attempt in attempts] == [False, True]
    assert "Right: 1 of 2" in page.text


def test_without_a_mark_finishing_is_enough_until_one_is_set(lesson, volunteer):
    PracticeSet.objects.update(pass_mark=None)
    work_through(volunteer, lesson, "not_hateful")
    assert practice_due(volunteer.user) is None
    PracticeSet.objects.update(pass_mark=50)
    assert practice_due(volunteer.user) == lesson


def test_what_is_due_takes_one_query(lesson, volunteer, analyst, django_assert_num_queries):
    assert volunteer.user.has_perm("annotation.add_vote")
    with django_assert_num_queries(1):
        assert practice_due(volunteer.user) == lesson
    assert practice_due(analyst.user) is None


def test_the_explanation_comes_after_the_answer_which_then_stands(lesson, volunteer, person):
    page = begin(volunteer, lesson)
    assert "Açıklama" not in page.text
    assert 'class="passage' not in page.text
    feedback = answer(volunteer, page, "unsure")
    assert "Açıklama &lt;b&gt;burada" in feedback.text
    again = answer(volunteer, page, page.context["case"].decision.verdict)
    assert "Not the same as the decision" in again.text
    assert begin(volunteer, lesson).context["number"] == 2
    stranger = person("stranger")
    assert {stranger.get(p.request["PATH_INFO"]).status_code for p in (page, feedback)} == {404}


def test_answers_are_neither_votes_nor_findings(lesson, volunteer):
    work_through(volunteer, lesson, "hateful")
    assert PracticeAnswer.objects.count() == 6
    assert (Vote.objects.count(), Finding.objects.count()) == (0, 1)


def test_a_vote_on_a_story_met_in_practice_is_left_out_of_agreement(
    lesson, blind, volunteer, second_volunteer, analyst
):
    PracticeSet.objects.update(state="open")

    def both_read(text, outlet):
        article = store(text, outlet=outlet)
        for coder in (volunteer, second_volunteer):
            vote(coder, "hateful", finding(article, text[:5]))
        return article.id

    before = both_read(HOSTILE, "Önce")
    work_through(volunteer, lesson)
    lesson.cases.all().delete()
    both_read(HOSTILE, "Sonra")
    other = both_read(HARMLESS, "Başka")
    assert [pair.article for pair in Scope().pairs()] == [before, other]
    assert "met the story in practice: 1." in analyst.get("/agreement/").text


def test_an_article_whose_decision_changed_sits_out_until_it_is_explained_again(
    lesson, hateful, volunteer, analyst
):
    attempt = begin(volunteer, lesson).request["PATH_INFO"]
    replacing = hateful.decisions.get().id
    decide(analyst, hateful, "hateful", finding(hateful, "Yunan"), replacing=replacing)
    assert practice_due(volunteer.user) is None
    assert "closed for now" in volunteer.get(attempt, follow=True).text
    assert "its decision changed" in analyst.get(f"/practice/sets/{lesson.id}/").text
    add(analyst, lesson, hateful)
    assert (practice_due(volunteer.user), lesson.cases.count()) == (lesson, 6)


def test_only_a_decided_article_with_an_explanation_joins_a_set(lesson, analyst):
    address = f"/practice/cases/{store(HARMLESS).id}/"
    assert "Only an article that is decided" in analyst.post(address, {"explanation": "x"}).text
    assert "is required" in add(analyst, lesson, store("Kısa haber.", hateful=False), " ").text
    assert lesson.cases.count() == 6


def test_a_hidden_set_is_for_analysts_alone(lesson, volunteer, analyst):
    PracticeSet.objects.update(state="draft")
    assert (begin(volunteer, lesson).status_code, begin(analyst, lesson).status_code) == (404, 200)
    assert practice_due(volunteer.user) is None


def test_a_group_that_one_avoids_is_spared_if_the_set_can_do_without_it(lesson, volunteer, analyst):
    preferences = Preferences.objects.create(coder=volunteer.user)
    preferences.avoided.add(TargetGroup.objects.get(slug="greek"))
    assert "can't do without" in volunteer.get("/practice/").text
    add(analyst, lesson, store(HARMLESS, hateful=True))
    assert "can't do without" not in volunteer.get("/practice/").text
    assert "Passed" in work_through(volunteer, lesson).text
    assert not PracticeAnswer.objects.filter(decision__article__text=HOSTILE).exists()


def test_an_undo_does_not_open_a_desk_that_a_required_set_has_closed(lesson, volunteer):
    store(HARMLESS)
    PracticeSet.objects.update(state="draft")
    browser = Browser(volunteer)
    browser.send(cast := browser.vote())
    PracticeSet.objects.update(state="required")
    assert browser.send(undoing(cast))["hand"] == []
    assert browser.send()["hand"] == []
