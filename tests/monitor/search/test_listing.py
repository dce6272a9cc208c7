import json
import re
from urllib.parse import urlencode

import pytest

from monitor.search.rows import rows_of
from tests.press import HOSTILE, NO_GROUP, store, write_rows
from tests.processes import mercek

pytestmark = pytest.mark.usefixtures("archive")


def search(client, q, **filters):
    return client.get("/articles/", {"q": q, **filters}).text


def marks(page):
    return re.findall("<mark>(.*?)</mark>", page)


def count(page):
    return int(re.search(r'id="count">(\d+)', page)[1])


def test_hits_are_marked_in_title_and_snippet_with_the_newest_first(analyst):
    store("Yeni kitabı çıktı.", title="Eski haber", date="2024-01-05")
    store("Raflar kitaplarla doldu.", title="KİTAP FUARI", date="2024-03-05")
    store(NO_GROUP)
    page = search(analyst, "kitap")
    assert (count(page), marks(page)) == (2, ["KİTAP", "kitaplarla", "kitabı"])
    assert "kitabı, kitap, kitaplarla" in page


def test_the_dashboards_filters_narrow_a_search(analyst):
    store("Suriyeli çocuklar kitabı sevdi.", title="Bir", date="2024-01-05")
    store("Suriyeli yazar kitaplarını imzaladı.", title="İki", date="2024-03-05")
    store("Raflar kitaplarla doldu.", title="Üç", date="2024-03-05")
    assert marks(search(analyst, "kitap", group="syrian", since="2024-02-01")) == ["kitaplarını"]


def test_markup_in_an_article_or_a_query_stays_text(analyst):
    store("<script>kitap</script> & <b>kalem</b>", title="<i>kitap</i>")
    for view in ("", "context"):
        page = search(analyst, "kitap <script>", view=view)
        assert count(page) == 1
        assert not re.search("<script>|<b>|<i>", page)


def test_the_context_view_lists_hits_and_says_how_many_it_leaves_out(analyst):
    store(" ".join(f"Yazar {number}. kitabını bitirdi." for number in range(13)), title="Yazar")
    page = search(analyst, "kitap", view="context")
    assert marks(page) == ["kitabını"] * 10
    assert "and 3 more" in page
    assert '<input type="hidden" name="view" value="context"' in page


def test_pages_of_results_keep_the_query(analyst):
    for number in range(23):
        store(f"Kitabın {number}. baskısı çıktı.", title=f"Haber {number}")
    assert "?q=kitap&amp;page=2" in search(analyst, "kitap")
    assert len(marks(search(analyst, "kitap", page=2))) == 3


@pytest.mark.parametrize("query", ['"', "-", "\0kitap", "a OR", "%", "(((", "-x", "ab " * 900])
@pytest.mark.parametrize("view", ["", "context"])
def test_odd_queries_get_a_page_and_no_complaint(analyst, query, view):
    store("Yeni kitabı çıktı.")
    page = analyst.get(f"/articles/?{urlencode({'q': query, 'view': view})}")
    assert (page.status_code, page.context["form"].errors) == (200, {})
    assert ("Only the first" in page.text) == (len(query) > 1000)


def test_a_search_with_no_result_says_what_to_try(analyst):
    store()
    page = search(analyst, "zorbing")
    assert "Try fewer words" in page
    assert "The archive has no form of this word." in page


@pytest.mark.parametrize("share", [0, 1])
def test_a_flag_is_shown_unless_the_article_is_blind(analyst, settings, share):
    settings.MERCEK_BLIND_SHARE = share
    assert store(HOSTILE).prediction.flagged
    for view in ("", "context"):
        assert ("tag flagged" in search(analyst, "yunan", view=view)) == (not share)


def test_a_list_without_a_query_reads_a_text_only_for_want_of_a_title():
    ids = [store(title="Fidan").id, store(NO_GROUP).id]
    rows = rows_of(ids, with_text=False)
    assert [(row.headline, row.text) for row in rows] == [("Fidan", ""), (NO_GROUP, NO_GROUP)]


def test_the_command_prints_the_exported_records_that_match(tmp_path):
    rows = [{"id": 1, "text": "IRKÇI sözler kınandı."}, {"id": 2, "text": NO_GROUP}]
    mercek(tmp_path, "import_articles", write_rows(tmp_path / "news.jsonl", *rows))
    first, second = mercek(tmp_path, "export_articles").stdout.splitlines(keepends=True)
    assert json.loads(first)["id"] == 1
    assert mercek(tmp_path, "search", "ırkçı", "söz").stdout == first
    assert mercek(tmp_path, "search", "-ırkçı").stdout == second
