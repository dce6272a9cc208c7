import unicodedata

import pytest

from annotation.labels import labels_of
from annotation.models import Decision, Vote
from crawler.records import Incoming
from monitor.intake.pipeline import take_in
from tests.press import GARBLED, HOSTILE, decision, handed, store

pytestmark = pytest.mark.usefixtures("archive")


def marked_words(article):
    return [article.text[start:end] for start, end in labels_of([article])[article.id].spans]


def test_an_imported_hateful_is_a_decision_whatever_the_votes():
    article = store(hateful=True, votes=["hiçbiri", "SALDIRGAN"])
    assert decision(article) == "hateful"
    assert [vote.verdict for vote in article.votes.all()] == ["not_hateful"] * 2


def test_votes_alone_follow_the_rule_of_the_desk():
    assert decision(store("Birinci haber.", votes=[False, False])) == "not_hateful"
    disputed = store("İkinci haber.", votes=["nefret", False])
    assert (decision(disputed), disputed.queue_item.state) == (None, "review")


def test_a_passage_stays_on_its_words_when_the_text_is_normalised():
    text = unicodedata.normalize("NFD", "Güneş açtı.\r\n😀\r\nKalleş Yunan geldi.")
    start = text.index("Kalle")
    article = store(text, hateful=True, passage=[start, text.index(" geldi")])
    assert marked_words(article) == ["Kalleş Yunan"]


@pytest.mark.parametrize(("passages", "decided"), [([], [(0, 2)]), ([(3, 8)], [(3, 8)])])
def test_loose_spans_join_the_verdict_only_if_its_findings_have_no_passage(passages, decided):
    findings = [{"group": "greek", "passages": passages}]
    article = store(HOSTILE, hateful=True, findings=findings, spans=[(0, 2)])
    labels = labels_of([article])[article.id]
    assert [span for found in labels.decided_findings for span in found.passages] == decided
    assert (0, 2) in labels.spans


def test_a_passage_alone_decides_nothing():
    article = store(HOSTILE, spans=[{"start": 0, "end": 2}])
    assert (decision(article), marked_words(article)) == (None, ["Bu"])
    assert article.queue_item.state == "voting"


def test_labels_that_come_later_reach_their_article_once(volunteer):
    article = store(HOSTILE)
    for _ in range(2):
        store(HOSTILE, hateful=True, votes=[True, True], split="test")
    article.refresh_from_db()
    assert (decision(article), article.split) == ("hateful", "test")
    assert (Vote.objects.count(), Decision.objects.count()) == (2, 1)
    assert "The queue is empty" in handed(volunteer).text


def test_passages_that_come_later_lie_on_their_words_in_the_repaired_text():
    printed = "Dün sınırda yeni bir ger-\nginlik çıktı. Kalleş Yu-\nnan yine sözünü tutmadı."
    repaired = store(printed).text
    assert "gerginlik" in repaired
    article = store(
        printed, hateful=True, passage=[printed.index("Kalleş"), printed.index(" yine")]
    )
    assert (article.text, marked_words(article)) == (repaired, ["Kalleş Yunan"])
    assert Decision.objects.get().findings.count() == 1


def test_a_repeat_never_undoes_a_correction(analyst):
    analyst.post(f"/quarantine/{store(GARBLED).id}/", {"text": HOSTILE})
    [(_, reason)] = take_in([Incoming(text=GARBLED, spans=[(0, 30)])]).not_taken
    assert reason.endswith("a passage is not in its stored text")
    assert store(GARBLED).text == HOSTILE


@pytest.mark.parametrize("order", [1, -1])
def test_votes_and_decisions_may_come_in_files_of_their_own(order):
    for labels in [{"votes": [True, False]}, {"hateful": True}][::order]:
        article = store(HOSTILE, **labels)
    assert (decision(article), article.votes.count()) == ("hateful", 2)
    assert article.queue_item.state == "decided"


def test_findings_that_come_after_their_verdict_join_it():
    store(HOSTILE, hateful=True)
    store(HOSTILE, hateful=True, findings=[{"group": "greek"}], split="dev")
    assert Decision.objects.get().findings.get().article.split == "dev"


@pytest.mark.parametrize("other", [{"votes": [True, True]}, {"hateful": True}, {"spans": [[3, 8]]}])
def test_what_a_repeat_cannot_add_is_reported_also_within_one_batch(other):
    first = Incoming(text=HOSTILE, votes=[False, False], spans=[(0, 2)])
    repeat = Incoming.model_validate({"text": HOSTILE, **other})
    assert [record for record, _ in take_in([first, first, repeat]).not_taken] == [repeat]
    assert [vote.verdict for vote in Vote.objects.all()] == ["not_hateful"] * 2
