import pytest
from django.core.management import call_command
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from crawler import ingest
from crawler.models import Article
from crawler.search import index, matching
from crawler.search.highlights import Highlighter, Line, Piece
from tests.press import store
from tests.searches import ANSWERS, TEXTS, load

pytestmark = pytest.mark.usefixtures("archive")

MARKS = [*"\"“”«()|-=*'\\:^&!<>{}%\0\ud800", " ", " ", "OR", "NOT", "AND", "NEAR", "kürt", "işçi"]


def test_each_query_finds_just_its_articles():
    names = load(TEXTS)
    assert {q: " ".join(names[pk] for pk in matching(q)) for q in ANSWERS} == ANSWERS


def test_no_typed_query_gives_an_error():
    names = load({name: text for name, text in TEXTS.items() if len(text[1]) < 200})

    @settings(max_examples=400, deadline=None, suppress_health_check=list(HealthCheck))
    @given(st.text() | st.lists(st.sampled_from(MARKS), max_size=25).map("".join))
    def ask(query):
        found = matching(query)
        assert list(found) == sorted(names.keys() & found)
        pieces = Highlighter(query).whole(TEXTS["workers"][1])
        assert "".join(piece.text for piece in pieces) == TEXTS["workers"][1]

    ask()


def test_a_new_article_is_found_with_its_new_words():
    assert not matching("zorbing")
    article = store("Gençler zorbinge gitti.")
    assert matching("zorbing") == [article.id]


def test_a_replaced_text_is_found_by_its_new_words_alone():
    article = store("Belediye parkı yeniledi.", title="Haber")
    ingest.replace_text(article, "Muhtar çeşmeyi onardı.")
    assert (matching("park"), matching("çeşme"), matching("haber")) == ([], *[[article.id]] * 2)


def test_a_removed_article_is_not_found_and_may_be_removed_twice():
    kept, gone = load({"kept": ("", "Park açıldı."), "gone": ("", "Parklar kapandı.")})
    index.remove([gone])
    index.remove([gone])
    assert matching("park") == [kept]


def test_the_index_can_be_rebuilt_from_the_articles(transactional_db):
    [pk] = load({"park": ("", "Park açıldı.")})
    Article.objects.update(text="Çeşme açıldı.")
    call_command("reindex")
    assert (matching("park"), matching("çeşme")) == ([], [pk])


def test_an_index_that_outlived_its_articles_is_emptied_by_the_next_migration():
    load({"park": ("", "Park açıldı.")})
    Article.objects.all().delete()
    index.install()
    assert not matching("park")


def test_hits_are_marked_as_they_were_written_and_excluded_words_are_not():
    text = "😀 İZMİR'de Suriyeli  işçiler ve bir işçi ile ırk\xadçı bir göçmen."
    load({"one": ("", text)})
    pieces = Highlighter('izmir "suriyeli işçi" ırkçı -göçmen').whole(text)
    assert [p.text for p in pieces if p.is_hit] == ["İZMİR'de", "Suriyeli  işçiler", "ırkçı"]


def test_a_word_inside_another_is_not_marked():
    text = "Dev evde kalan O'Ev, ‘ev’ dedi."
    load({"one": ("", text)})
    assert [line.hit for line in Highlighter("ev zorbing").lines(text)] == ["evde", "ev"]


def test_a_snippet_for_each_word_is_cut_between_words():
    text = f"{'önce ' * 50}kitabı {'arada ' * 50}kitap kalemle {'sonra ' * 50}"
    load({"one": ("", text)})
    first, second = Highlighter("kalem kitap").snippets(text, reach=13)
    assert "".join(piece.text for piece in first) == "… önce önce kitabı arada arada …"
    assert [p for p in second if p.is_hit] == [Piece("kitap", True), Piece("kalemle", True)]


def test_the_concordance_has_a_line_for_every_hit():
    text = "Kitabı aldı.\nSonra kitapları sattı."
    load({"one": ("", text)})
    assert list(Highlighter("kitap").lines(text, reach=13)) == [
        Line("", "Kitabı", " aldı. Sonra"),
        Line("aldı. Sonra ", "kitapları", " sattı."),
    ]


def test_words_are_learnt_again_after_a_rollback():
    load({"park": ("", "Park açıldı.")})
    with transaction.atomic():
        load({"lost": ("", "Çeşmeler onarıldı.")})
        transaction.set_rollback(True)
    [pk] = load({"kept": ("", "Çeşmeler onarıldı.")})
    assert matching("çeşme") == [pk]


def test_words_are_learnt_again_after_another_process_rebuilt_the_index():
    load({"gone": ("", "Çeşmeler onarıldı.")})
    Article.objects.all().delete()
    index.store().clear()
    [pk] = load({"kept": ("", "Çeşmeler onarıldı.")})
    assert matching("çeşme") == [pk]
