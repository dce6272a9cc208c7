import pytest

from annotation import queue
from annotation.models import QueueItem
from annotation.triage import set_aside
from crawler.models import Outlet
from monitor.dashboards.selection import Selection
from monitor.search.models import SavedSearch
from tests.ml.invented import ATTACK, KINDNESS
from tests.models import trained_version
from tests.monitor.test_triage import ENOUGH, RECALL, arrive, aside, choose
from tests.press import GARBLED, HARMLESS, NO_GROUP, handed, store

pytestmark = pytest.mark.usefixtures("archive")


def save(client, name, query="q=park"):
    return client.post(f"/searches/new/?{query}", {"name": name}, follow=True)


def send(client, query):
    return client.post(f"/articles/send/?{query}", follow=True).text


def test_a_saved_search_keeps_its_filters_and_counts_new_articles(analyst):
    save(analyst, "Fidanlar", "q=fidan&group=syrian")
    assert SavedSearch.objects.get().selection() == Selection(q="fidan", group="syrian")
    store(HARMLESS)
    store("Belediye fidan dağıttı.")
    assert "1 article<" in analyst.get("/searches/").text


def test_saving_under_the_same_name_replaces_the_search(analyst):
    save(analyst, "Benim")
    assert "is now this search" in save(analyst, " Benim ", "q=bank").text
    assert SavedSearch.objects.get().selection().q == "bank"


@pytest.mark.parametrize("name", ["", " \0 ", "a" * 101])
def test_a_search_needs_a_name_that_fits(analyst, name):
    assert "Give the search a name" in save(analyst, name).text
    assert not SavedSearch.objects.exists()


def test_only_its_owner_sees_or_deletes_a_search(analyst, admin):
    save(analyst, "Parklar")
    address = f"/searches/{SavedSearch.objects.get().id}/delete/"
    assert "Parklar" not in admin.get("/searches/").text
    assert admin.post(address).status_code == 404
    assert "You have saved no search" in analyst.post(address, follow=True).text


def test_a_search_whose_outlet_is_gone_says_so(analyst):
    outlet = Outlet.objects.create(name="Eski", key="eski")
    save(analyst, "Eski", f"outlet={outlet.id}")
    outlet.delete()
    assert SavedSearch.objects.get().selection() is None
    assert "One of its filters is gone" in analyst.get("/searches/").text


def test_sent_articles_are_read_before_those_that_a_word_queued(analyst, volunteer):
    store(HARMLESS)
    article = store(NO_GROUP)
    assert "1 article now awaits a vote" in send(analyst, "q=park")
    assert handed(volunteer).context["article"] == article


def test_sending_adds_nothing_to_the_random_share_and_takes_nothing_from_it(analyst, settings):
    chosen = store(NO_GROUP)
    settings.MERCEK_RANDOM_SHARE = 1
    drawn = store("Parkta şenlik yapıldı.")
    send(analyst, "q=park")
    queue.enqueue([chosen])
    reasons = dict(QueueItem.objects.values_list("article", "reason"))
    assert reasons == {chosen.id: "search", drawn.id: "random"}
    assert Selection(sample=True).ids() == [drawn.id]


def test_a_sent_article_that_was_set_aside_returns_and_a_low_score_keeps_it_up(analyst, volunteer):
    store("Suriyeli ustalar çarşıda dükkân açtı.")
    article = store(HARMLESS)
    set_aside([article.id])
    send(analyst, "q=fidan")
    harmless = {"flagged": False, "score": 0, "groups": [], "evidence": [], "patterns": []}
    queue.suggest({article: harmless})
    assert handed(volunteer).context["article"] == article


def test_triage_leaves_sent_articles_on_the_desk(admin):
    trained_version()
    arrive(ATTACK, ENOUGH, random=True, hateful=True)
    [other], _ = arrive(KINDNESS), arrive(f"{KINDNESS} Zorbing.")
    send(admin, "q=zorbing")
    choose(admin, RECALL)
    assert aside() == {other}


def test_decided_and_quarantined_articles_are_passed_over(analyst):
    store(NO_GROUP, hateful=False)
    assert store(GARBLED).quarantined
    assert "in quarantine: 2." in send(analyst, "q=-zorbing")
    assert not QueueItem.objects.filter(state="voting").exists()


def test_sending_twice_asks_for_one_reading(analyst):
    article = store(NO_GROUP)
    send(analyst, "q=park")
    send(analyst, "q=park")
    assert article.queue_item.assignments.count() == 1


def test_too_many_results_are_refused_whole(analyst, monkeypatch):
    monkeypatch.setattr(queue, "MOST_SENT", 1)
    store(NO_GROUP)
    store("Parkta şenlik yapıldı.")
    assert "At most 1 articles can be sent" in send(analyst, "q=park")
    assert not QueueItem.objects.exists()


def test_a_filter_that_makes_no_sense_sends_nothing(analyst):
    store(NO_GROUP)
    assert analyst.post("/articles/send/?group=nobody").status_code == 400
    assert not QueueItem.objects.exists()
