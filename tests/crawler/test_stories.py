import hashlib
from random import Random

import pytest

from benchmarks.misreading import misread
from crawler import stories
from crawler.ingest import remove, replace_text
from crawler.models import Article, Signature
from crawler.records import Incoming
from crawler.search import matching
from ml.similarity import signature
from monitor.demo.samples import samples
from monitor.intake.pipeline import take_in, take_in_all
from tests.press import GARBLED, store

pytestmark = pytest.mark.usefixtures("archive")

TEXTS = sorted({sample.text for sample in samples()}, key=len, reverse=True)
STORY, OTHER = TEXTS[0], TEXTS[-40]
RATES = (
    "Serbest piyasada dolar güne {} liradan, avro ise {} liradan başladı. Çarşıda gram altın "
    "{} liradan alıcı bulurken, çeyrek altının satış fiyatı dünkü kapanışa göre yatay seyretti."
)


def worn(text, seed=0):
    return misread(text, 0.05, Random(seed))


def test_copies_with_their_own_ocr_errors_share_a_cluster_and_a_split():
    copies = [store(worn(STORY, seed), outlet=f"Gazete {seed}") for seed in range(12)]
    assert len({(copy.cluster, copy.split) for copy in copies}) == 1
    assert store(OTHER).cluster != copies[0].cluster


def test_a_copy_may_have_another_headline_and_ending():
    cut = STORY[: len(STORY) * 3 // 4] + " Ayrıntıları yarınki sayımızda okuyabilirsiniz."
    assert store(STORY, title="Bir").cluster == store(cut, title="Başka").cluster


def test_a_shared_paragraph_makes_no_copy():
    quoting = f"{OTHER}\n{STORY[: len(STORY) // 4]}"
    assert store(STORY).cluster != store(quoting).cluster


def test_set_words_around_other_numbers_are_another_story():
    monday, tuesday = RATES.format("34,10", "36,52", 2950), RATES.format("34,17", "36,48", 2961)
    assert store(monday).cluster != store(tuesday).cluster
    assert store(monday).cluster == store(monday.replace("yatay", "sakin")).cluster


def test_short_texts_that_name_another_group_are_not_copies():
    words = "bu mahallede artık istenmiyor, bir an önce gitsinler."
    assert store(f"Suriyeliler {words}").cluster != store(f"Afganlar {words}").cluster


def test_copies_in_one_batch_find_each_other():
    take_in([Incoming(text=text) for text in (STORY, OTHER, worn(STORY), worn(OTHER))])
    first, second, third, fourth = Article.objects.order_by("id").values_list("cluster")
    assert first == third != second == fourth


def test_a_copy_follows_a_split_that_the_data_gave_unless_it_has_its_own():
    for split in ("dev", "test"):
        Article.objects.filter(id=store(STORY).id).update(split=split)
        copy = store(worn(STORY), outlet=split)
        assert copy.split == split
        Signature.objects.filter(article=copy).delete()
        stories._recent.cache_clear()
    assert store(worn(STORY, 1), split="train").split == "train"


def test_a_new_process_finds_copies_of_what_others_stored():
    original = store(STORY)
    stories._recent.cache_clear()
    assert store(worn(STORY)).cluster == original.cluster


def test_a_corrected_text_joins_its_story_and_is_found_by_its_new_words():
    original, garbled = store(STORY), store(GARBLED)
    replace_text(garbled, f"{STORY} Zümrüdüanka.")
    assert Article.objects.get(id=garbled.id).cluster == original.cluster
    assert list(matching("zümrüdüanka")) == [garbled.id]


def test_a_removed_article_leaves_no_trace():
    article = store("Zümrüdüanka kuşu görüldü. " * 8)
    remove([article.id])
    assert not Signature.objects.exists()
    assert not list(matching("zümrüdüanka"))


def test_stored_signatures_still_mean_the_same():
    """If a new rensa fails this, the signatures need a migration that works them out again."""
    value = signature("Belediye parktaki eski bankları yeniledi. " * 4)
    assert hashlib.md5(value).hexdigest() == "80b60ffd7d96b079f1945287cc3f5d3c"


def test_a_long_import_that_is_read_in_a_second_process_stores_the_same():
    records = [Incoming(text=text, outlet=str(n)) for n in range(5) for text in TEXTS]
    batches = [records[:250], *(records[at : at + 90] for at in range(250, len(records), 90))]
    columns = ("fingerprint", "text", "cluster", "split", "mentions", "ocr_score", "quarantined")
    added = [intake.added for intake in take_in_all([*batches, records[-5:]])]
    assert added == [*map(len, batches), 0]
    stored = list(Article.objects.order_by("id").values_list(*columns))
    for batch in batches:
        take_in([r.model_copy(update={"outlet": f"{r.outlet} Ek"}) for r in batch])
    again = list(Article.objects.order_by("id").values_list(*columns))[len(stored) :]
    assert [row[1:] for row in again] == [row[1:] for row in stored]
