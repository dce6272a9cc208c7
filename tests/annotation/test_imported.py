import unicodedata

import pytest

from annotation.labels import labels_of
from annotation.models import Decision, Vote
from monitor.demo.samples import samples
from tests.press import HOSTILE, decision, handed, store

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


def test_passages_that_come_later_lie_on_their_words_though_the_text_was_repaired():
    joined = next(sample.text for sample in samples() if sample.id == "nh-003")
    assert store(joined).text != joined
    assert marked_words(store(joined, hateful=True, passage=[100, 130])) == [joined[100:130]]
