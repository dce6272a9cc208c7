from datetime import timedelta

import pytest
from django.utils import timezone

from crawler.models import Article
from crawler.records import Incoming
from monitor.alerts.checking import post_due_check, raise_alerts
from monitor.alerts.models import Alert, Scorer
from monitor.intake.pipeline import take_in
from monitor.jobs.models import Job
from monitor.search.models import SavedSearch
from tests.press import HOSTILE, decide, finding, store


def arrive(*days_ago, words="Yunan konuklar geldi", each=1):
    first, today = Article.objects.count(), timezone.localdate()
    days = [today - timedelta(back) for back in days_ago for _ in range(each)]
    take_in([Incoming(text=f"{words} {n}.", date=day) for n, day in enumerate(days, first)])
    for article in Article.objects.filter(text__startswith=words).only("id"):
        Article.objects.filter(id=article.id).update(cluster=f"story-{article.id}")


def attack(*days_ago, each=6):
    arrive(*days_ago, words="Kalleş Yunan", each=each)


@pytest.fixture
def calm(archive):
    arrive(*range(24), each=3)
    attack(15, each=1)


def test_a_jump_raises_one_alert_that_leads_to_its_articles(calm, analyst):
    assert raise_alerts() == 0
    attack(0)
    assert (raise_alerts(), raise_alerts()) == (1, 0)
    alert = Alert.objects.get()
    assert str(alert) == "Greeks: the flagged share has jumped"
    assert "6 of 12 distinct stories" in alert.details
    listed = analyst.get(alert.get_absolute_url(), follow=True)
    assert listed.context["page"].paginator.count == 6


def test_a_jump_that_goes_on_stays_one_alert(calm):
    attack(1)
    raise_alerts()
    attack(0)
    assert raise_alerts() == 0
    assert (Alert.objects.get().count, Alert.objects.get().until) == (12, timezone.localdate())


def test_one_story_in_many_papers_is_no_jump(calm):
    attack(0, each=30)
    Article.objects.filter(text__startswith="Kalleş").update(cluster="agency")
    assert raise_alerts() == 0


def test_a_backfill_of_old_articles_is_no_jump(calm):
    attack(10, 11, 400, each=15)
    assert raise_alerts() == 0


def test_a_short_history_raises_nothing(archive):
    assert raise_alerts() == 0
    arrive(*range(8), each=5)
    attack(0)
    assert raise_alerts() == 0


def test_blind_articles_raise_nothing(calm, settings):
    settings.MERCEK_BLIND_SHARE = 1
    attack(0)
    assert raise_alerts() == 0


def test_the_day_of_a_changed_lexicon_is_not_held_against_the_days_before(calm):
    raise_alerts()
    Job.objects.create(kind="reanalyse", state="done", finished_at=timezone.now())
    attack(0)
    assert raise_alerts() == 0
    assert Scorer.objects.get().since == timezone.localdate()


def test_a_saved_search_tells_its_owner_alone_of_what_is_new(analyst, admin):
    store(HOSTILE, title="Eski")
    SavedSearch.objects.create(owner=analyst.user, name="Kalleş", parameters="q=kalleş")
    store(HOSTILE, title="Birinci")
    store(title="Başka")
    raise_alerts()
    store(HOSTILE, title="İkinci")
    assert (raise_alerts(), raise_alerts()) == (1, 0)
    address = Alert.objects.get().get_absolute_url()
    assert admin.get(address).status_code == 404
    assert [a.title for a in analyst.get(address).context["articles"]] == ["İkinci", "Birinci"]
    store(HOSTILE, title="Üçüncü")
    raise_alerts()
    assert [alert.count for alert in Alert.objects.all()] == [1, 2]


def test_an_old_article_that_comes_to_match_is_a_new_hit(analyst):
    article = store(HOSTILE)
    SavedSearch.objects.create(owner=analyst.user, name="Hepsi", parameters="measure=confirmed")
    assert raise_alerts() == 0
    decide(analyst, article, "hateful", finding(article, "Kalleş Yunan"))
    raise_alerts()
    assert Alert.objects.get().hits == [article.id]


def test_a_search_that_is_saved_anew_starts_afresh(analyst):
    store(HOSTILE)
    search = SavedSearch.objects.create(owner=analyst.user, name="Bir", parameters="q=fidan")
    raise_alerts()
    search.parameters = "q=kalleş"
    search.save()
    assert raise_alerts() == 0


def test_each_analyst_sees_and_dismisses_for_themselves(calm, analyst, admin):
    attack(0)
    analyst.post("/alerts/act/", {"check": ""})
    alert = Alert.objects.get()
    analyst.get(alert.get_absolute_url())
    assert [client.get("/today/").context["unseen"] for client in (analyst, admin)] == [0, 1]
    analyst.post("/alerts/act/", {"dismiss": alert.id})
    assert [len(client.get("/alerts/").context["page"]) for client in (analyst, admin)] == [0, 1]
    assert list(analyst.get("/alerts/?dismissed").context["page"]) == [alert]
    analyst.post("/alerts/act/", {"restore": alert.id})
    assert list(analyst.get("/today/").context["alerts"]) == [alert]


def test_a_check_is_posted_once_an_hour_while_there_is_anything_to_watch(archive):
    post_due_check()
    assert not Job.objects.exists()
    arrive(0)
    for minutes_ago, jobs in ((59, 1), (61, 2)):
        post_due_check()
        finished = timezone.now() - timedelta(minutes=minutes_ago)
        Job.objects.update(state="done", finished_at=finished)
        post_due_check()
        assert Job.objects.count() == jobs
