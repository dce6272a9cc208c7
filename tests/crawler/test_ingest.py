import unicodedata
from collections import Counter

import pytest

from crawler.arrivals import Arrivals
from crawler.ingest import ingest
from crawler.models import Article, Outlet
from crawler.records import Incoming
from crawler.stories import likeness, split_of
from monitor.demo.samples import samples
from tests.press import GARBLED, HARMLESS, store

pytestmark = pytest.mark.usefixtures("archive")


def test_text_is_normalised_and_the_original_is_kept():
    given = unicodedata.normalize("NFD", "Göçmenler şehre geldi.\r\nHerkes\0 sevindi. \ud83d")
    article = store(given)
    assert article.text == "Göçmenler şehre geldi.\nHerkes sevindi. \ufffd"
    assert "\r\n" in article.original_text


def test_group_names_are_found_in_title_and_text_at_exact_offsets():
    article = store("😀 İZMİR'de RUMLARIN bayramı kutlandı.", title="Ermeniler de katıldı")
    assert {group.slug for group in article.groups.all()} == {"rum", "armenian"}
    [mention] = article.mentions_in("text")
    assert article.text[mention.start : mention.end] == "RUMLARIN"


def test_a_repeat_adds_nothing_however_it_was_saved():
    first = store(HARMLESS, outlet="Yedi Sütun", date="2025-02-03")
    again = unicodedata.normalize("NFD", HARMLESS) + "\r\n"
    assert store(again, outlet="YEDİ SÜTUN ", date="03.02.2025") == first
    assert Article.objects.count() == 1


def test_a_repeat_within_one_batch_is_stored_once():
    with ingest(Arrivals([Incoming(text=HARMLESS), Incoming(text=HARMLESS)])) as batch:
        assert [stored.is_new for stored in batch] == [True, False]
    assert Article.objects.count() == 1


def test_the_same_story_in_two_papers_is_two_articles_in_one_cluster_and_split():
    first, second = store(outlet="Yedi Sütun"), store(HARMLESS + "!", outlet="Açık Pervaz")
    assert first != second
    assert (first.cluster, first.split) == (second.cluster, second.split)
    assert Outlet.objects.count() == 2


def test_ids_need_not_be_unique_and_keep_their_type():
    assert store("Birinci haber geldi.", id=7).external_id == 7
    assert store("İkinci haber geldi.", id=7).external_id == 7
    assert store("Üçüncü haber geldi.", id="007").external_id == "007"


def test_an_unknown_date_or_outlet_stays_unknown():
    article = store()
    assert (article.date, article.outlet) == (None, None)


def test_unreadable_text_is_kept_in_quarantine_with_its_reasons():
    article = store(GARBLED)
    assert article.quarantined
    assert article.ocr_status != "clean"
    assert article.ocr_reasons


def test_what_someone_has_labelled_is_not_quarantined():
    assert not store(GARBLED, hateful=False).quarantined


def test_joined_columns_are_repaired_and_their_original_still_counts_as_a_repeat():
    joined = next(sample.text for sample in samples() if sample.id == "nh-003")
    article = store(joined)
    assert article.ocr_status == "joined"
    assert article.original_text == joined != article.text
    assert store(joined) == article


def test_nothing_is_stored_if_the_labels_fail():
    with pytest.raises(RuntimeError), ingest(Arrivals([Incoming(text=HARMLESS)])):
        raise RuntimeError
    assert not Article.objects.exists()


def test_splits_take_their_shares():
    splits = Counter(split_of(likeness(f"haber {number}").cluster) for number in range(10_000))
    assert splits == pytest.approx({"train": 7000, "dev": 1500, "test": 1500}, abs=150)
