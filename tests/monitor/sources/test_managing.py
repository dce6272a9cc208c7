import subprocess
import sys
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from crawler.models import Article, Crawl, Pending, Source
from monitor.intake.schedule import post_due_crawls
from monitor.jobs.models import Job
from tests.press import store

SCHEDULE = {"enabled": "on", "interval": 60, "delay": 1, "quiet_days": 3}
ARCHIVE = SCHEDULE | {
    "name": "Arşiv",
    "list_address": "https://arsiv.example/gun?t={date:%d.%m.%Y}",
    "first_day": "2025-01-01",
    "clipping_links": "a.kupur",
    "text_selector": ".metin",
}
LOGIN = {
    "login_address": "https://arsiv.example/giris",
    "username": "vakif-izleme",
    "password": "gizli-parola",
}
NO_LOGIN_TYPED = {"username": "", "password": ""}


def save(admin, form, address="/sources/new/"):
    admin.post(address, form)
    return Source.objects.get()


def test_a_new_source_is_crawled_at_once(admin):
    source = save(admin, ARCHIVE)
    assert Job.objects.get().parameters == {"source_id": source.id}


def test_a_new_source_that_is_previewed_stays_off_until_it_is_switched_on(admin):
    source = save(admin, ARCHIVE | {"preview": ""})
    post_due_crawls()
    assert [job.kind for job in Job.objects.all()] == ["preview"]
    admin.post(f"/sources/{source.id}/switch/", {"on": ""})
    assert Job.objects.last().kind == "crawl"
    admin.post(f"/sources/{source.id}/switch/", {"off": ""})
    assert (Job.objects.last().state, Source.objects.get().enabled) == ("cancelled", False)


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"list_address": "https://arsiv.example/gun"}, "where the day belongs"),
        ({"list_address": "https://arsiv.example/{date.day}"}, "where the day belongs"),
        ({"list_address": "https://arsiv.example/{date}/{keyword:yok}"}, "where the day belongs"),
        ({"list_address": "https://arsiv.example/{date}/{keyword}"}, "it needs keywords"),
        ({"list_address": "https://a:b@arsiv.example/{date}"}, "out of the address"),
        ({"list_address": "file:///{date}"}, "valid URL"),
        ({"text_selector": "div["}, "not a CSS selector"),
        ({"text_selector": ""}, "required"),
        (LOGIN | {"login_address": ""}, "address of the login page too"),
        (LOGIN | {"login_address": "https://baska.example/"}, "same host"),
        (LOGIN | {"login_address": "http://arsiv.example/"}, "Use https"),
        (LOGIN | {"password": ""}, "Enter the username and the password"),
    ],
)
def test_an_archive_that_cannot_work_is_refused_with_the_cause(admin, fault, message):
    page = admin.post("/sources/new/", ARCHIVE | fault).text
    assert message in page
    assert LOGIN["username"] not in page
    assert LOGIN["password"] not in page
    assert not Source.objects.exists()


def test_a_new_archive_is_offered_the_lexicon_s_words_to_search_for(admin):
    words = admin.get("/sources/new/").context["form"]["keywords"].value().splitlines()
    assert {"Ermeni", "Yezid", "İslamcı terör"} <= set(words)


def test_a_stored_login_is_kept_but_never_shown(admin):
    source = save(admin, ARCHIVE | LOGIN | {"preview": ""})
    pages = [reverse("sources"), reverse("source_health")]
    pages += [reverse(n, args=[source.id]) for n in ("source", "source_history", "preview_source")]
    shown = "".join(admin.get(page).text for page in pages)
    shown += str([*Source.objects.values(), *Job.objects.values(), source.credentials])
    assert LOGIN["username"] not in shown
    assert LOGIN["password"] not in shown
    kept = save(admin, ARCHIVE | LOGIN | NO_LOGIN_TYPED, f"/sources/{source.id}/")
    assert kept.credentials.password == LOGIN["password"]
    assert not save(admin, ARCHIVE, f"/sources/{source.id}/").sealed_login


def test_a_stored_login_does_not_follow_the_archive_to_another_host(admin):
    source = save(admin, ARCHIVE | LOGIN)
    moved = {"list_address": "https://b.example/{date}", "login_address": "https://b.example/"}
    page = admin.post(f"/sources/{source.id}/", ARCHIVE | moved)
    assert "Enter the username and the password" in page.text


def test_mending_a_source_retries_what_failed_and_an_earlier_first_day_lists_anew(admin):
    source = save(admin, ARCHIVE)
    Source.objects.update(listed_at=timezone.now())
    Pending.objects.create(source=source, url="https://arsiv.example/1", attempts=9)
    assert save(admin, ARCHIVE | {"text_selector": "p"}, f"/sources/{source.id}/").listed_at
    assert Pending.objects.get().attempts == 0
    earlier = ARCHIVE | {"first_day": "2024-01-01"}
    assert save(admin, earlier, f"/sources/{source.id}/").listed_at is None


def test_offered_sites_are_no_sources_until_they_are_chosen(admin):
    assert len(admin.get("/sources/offered/").context["sites"]) == 29
    assert not Source.objects.exists()
    site = save(admin, {"site": ["Cumhuriyet", "Uydurma"]}, "/sources/offered/")
    assert (site.name, site.enabled, len(site.feed_addresses)) == ("Cumhuriyet", True, 3)
    for other in admin.get("/sources/offered/").context["sites"]:
        other.full_clean()


@pytest.mark.parametrize(("feeds", "message"), [("", "at least one"), ("haber", "valid URL")])
def test_a_site_needs_a_feed(admin, feeds, message):
    form = SCHEDULE | {"name": "Site", "news_feeds": feeds}
    assert message in admin.post("/sources/new/site/", form).text


def test_a_backfill_is_a_job_that_can_be_called_off(admin):
    source = save(admin, ARCHIVE)
    address = f"/sources/{source.id}/backfill/"
    assert "up to today" in admin.post(address, {"first": "2024-02-01", "last": "2024-01-01"}).text
    admin.post(address, {"first": "2024-01-01", "last": "2024-01-31"})
    assert Job.objects.last().parameters["days"] == ["2024-01-01", "2024-01-31"]
    Pending.objects.create(source=source, day="2024-01-01")
    admin.post(f"/sources/{source.id}/drop-backlog/")
    assert (Job.objects.last().state, Pending.objects.count()) == ("cancelled", 0)


def test_only_a_source_without_articles_can_be_removed(admin):
    source = save(admin, ARCHIVE)
    store()
    Article.objects.update(source=source)
    assert "only be switched off" in admin.post(f"/sources/{source.id}/remove/", follow=True).text
    Article.objects.update(source=None)
    admin.post(f"/sources/{source.id}/remove/")
    assert not Source.objects.exists()


@pytest.mark.parametrize(("hours", "is_due"), [(2, False), (7, True)])
def test_a_refused_login_is_not_tried_again_every_hour(admin, hours, is_due):
    Crawl.objects.create(source=save(admin, ARCHIVE | LOGIN), fault="login")
    Job.objects.update(state="failed", finished_at=timezone.now() - timedelta(hours=hours))
    post_due_crawls()
    assert Job.objects.filter(state="waiting").exists() == is_due


def test_the_pages_and_the_schedule_load_no_scrapy():
    code = (
        "import django, sys; django.setup();"
        "import monitor.intake.sources.urls, monitor.intake.schedule;"
        "sys.exit('scrapy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
