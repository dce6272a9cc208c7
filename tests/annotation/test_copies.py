import pytest

from annotation.copies import Alignment, offer_for
from annotation.labels import labels_of
from crawler.models import Article
from ml.text import Span
from tests.press import HARMLESS, HOSTILE, decide, decision, finding, store

STORY = "Yunan heyeti dün sabah kente geldi. “Kalleş Yunan” yine sözünü tutmadı. Görüşme bitti."
RESET = "😀 BU HAFTA pazar yine\n\nkalabalıktı; KALLEŞ  YUNAN yine sözünü tutmadı!"


def carried(words, copy, at=0):
    start = STORY.index(words, at)
    span = Alignment(STORY, copy).carry(Span(start, start + len(words)))
    return span and f"{copy[: span.start]}[{copy[span.start : span.end]}]"


def test_a_passage_keeps_its_quotes_and_its_part_of_a_word():
    assert carried("“Kalleş Yunan”", f"ANKARA - {STORY}").endswith("geldi. [“Kalleş Yunan”]")
    assert carried("alleş Yu", STORY).endswith("K[alleş Yu]")
    plain = STORY.replace("“", "").replace("”", "")
    assert carried("“Kalleş Yunan”", plain).endswith("geldi. [Kalleş Yunan]")


def test_a_name_lands_in_its_own_sentence_or_nowhere():
    assert carried("Yunan", f"Yunan basını yazdı. {STORY}", at=5).endswith("“Kalleş [Yunan]")
    assert carried("Yunan", "Yunan heyeti dün sabah kente geldi. Görüşme bitti.", at=5) is None


def test_a_passage_that_the_copy_has_softened_is_left_out():
    assert carried("Kalleş Yunan” yine", STORY.replace("Kalleş", "Komşu")) is None


@pytest.fixture
def first(analyst):
    article = store(HOSTILE, title="Kalleş komşu", outlet="Bir")
    in_title = {"group": "greek", "category": "enmity", "in_title": True}
    decide(analyst, article, "hateful", finding(article, "Kalleş Yunan"), in_title)
    return article


def test_a_copys_decision_is_offered_and_applied_only_when_asked(first, analyst):
    copy = store(RESET, title="Pazar", outlet="İki", votes=["unsure"])
    page = analyst.get(f"/review/{copy.id}/")
    assert "are left out: 1" in page.text
    assert (decision(copy), page.context["proposed"]) == (None, [])
    analyst.post(f"/review/{copy.id}/", {"copy": page.context["offer"].source.id})
    [found] = labels_of([copy])[copy.id].decided_findings
    assert [copy.text[start:end] for start, end in found.passages] == ["KALLEŞ  YUNAN"]
    assert "taken from another copy" in analyst.get(f"/articles/{copy.id}/").text


def test_an_offer_that_has_changed_since_is_not_applied(first, analyst):
    copy = store(RESET, outlet="İki")
    offered = offer_for(copy).source.id
    decide(analyst, first, "not_hateful", replacing=offered)
    assert "has just changed" in analyst.post(f"/review/{copy.id}/", {"copy": offered}).text
    assert decision(copy) is None


def test_a_copy_without_any_of_the_passages_cannot_take_the_decision(first, analyst):
    copy = store(HARMLESS)
    assert offer_for(copy) is None
    Article.objects.update(cluster=first.cluster)
    page = analyst.get(f"/review/{copy.id}/").text
    assert "The same story was decided before" in page
    assert "Decide the same here" not in page
