import socket
from datetime import timedelta

import pytest
from django.core import serializers

from crawler.credentials import Credentials
from crawler.health import troubled
from crawler.models import Article, Crawl, Fetch, Source
from crawler.web_addresses import lasting
from tests.crawler.spiders.archives import (
    LONG_AGO,
    PASSWORD,
    TODAY,
    USERNAME,
    Gate,
    clipping,
    describe,
    listing,
    numbered,
    picture,
)
from tests.press import HARMLESS
from tests.sites import crawl, moved


def posts(site):
    return [visit.path for visit in site.visits if visit.command == "POST"]


@pytest.mark.parametrize(
    "how", ["to the form", "to the front page", "status", "form in place", "script"]
)
def test_a_login_that_expires_in_mid_crawl_is_renewed_and_nothing_is_lost(site, how):
    site.pages |= numbered(5) | {
        f"/{TODAY}/1": clipping(HARMLESS, '<img src="/s">'),
        "/s": picture("PNG"),
    }
    gate = Gate(site, lasts=3)
    ways = {"to the front page": moved("/"), "status": 403, "form in place": gate.form}
    ways["script"] = "<script>top.location = 'giris?don=1'</script>"
    gate.turns_away = ways.get(how, gate.turns_away)
    done = crawl(describe(site, first_day=TODAY, **gate.fields))
    assert (done.added, done.errors, gate.logins) == (5, 0, 3)
    assert Article.objects.get(text=HARMLESS).scan


def test_a_wrong_password_is_tried_once_and_said_in_words(site):
    site.pages |= numbered(2)
    wrong = {"sealed_login": Credentials(USERNAME, "eski").sealed()}
    assert crawl(describe(site, **Gate(site).fields | wrong)).fault == "login"
    assert "did not accept the login" in troubled()[0].message
    assert posts(site) == ["/giris"]


def test_a_login_whose_connection_is_dropped_is_sent_once_more(site):
    def drops_the_first_post(visit):
        if posts(site) == ["/giris"] and visit.command == "POST":
            visit.connection.shutdown(socket.SHUT_RDWR)
            return 500
        return login

    site.pages |= numbered(2)
    gate = Gate(site)
    login, site.pages["/giris"] = site.pages["/giris"], drops_the_first_post
    done = crawl(describe(site, first_day=TODAY, **gate.fields))
    assert (done.added, done.errors, gate.logins) == (2, 0, 1)


def test_a_subscription_that_ends_in_mid_crawl_keeps_what_was_read(site):
    def last_page(visit):
        gate.lasts = 0
        return clipping(HARMLESS)

    site.pages |= numbered(3) | {f"/{TODAY}/0": last_page}
    gate = Gate(site, lasts=2)
    source = describe(site, first_day=TODAY, **gate.fields)
    done = crawl(source)
    assert (done.fault, done.added) == ("login", 1)
    assert [page.attempts for page in source.pending.all()] == [0, 0]


def test_an_archive_that_begins_to_ask_for_a_login_says_so(site):
    site.pages |= numbered(1)
    Gate(site)
    assert "asks for a login" in crawl(describe(site)).why_failed


@pytest.mark.parametrize("how", ["action", "redirect", "form elsewhere"])
def test_the_password_goes_to_the_archive_s_own_host_alone(site, settings, how):
    settings.MERCEK_CRAWL_HOSTS += ["other.test"]
    elsewhere = site.address("/al", "other.test")
    gate = Gate(site, action={"action": elsewhere, "redirect": "/aktar"}.get(how, "/al"))
    site.pages |= {"/aktar": moved(elsewhere, 307), "/al": gate.form}
    if how == "form elsewhere":
        site.pages["/giris"] = moved(elsewhere)
    assert crawl(describe(site, **gate.fields)).fault == "login"
    assert "/al" not in posts(site)


def test_credentials_that_the_archive_echoes_are_stored_and_logged_nowhere(site, capfd):
    echo = f"u={USERNAME}&p=%C3%A7ok+gizli+%26+7"
    site.pages |= {
        f"/{TODAY}": listing(f"/{USERNAME}/1?{echo}&no=4", f"/{USERNAME}/yok"),
        f"/{USERNAME}/1?no=4": clipping(f"{HARMLESS} Abone: {USERNAME}", f'<img src="/s?{echo}">'),
    }
    done = crawl(describe(site, first_day=TODAY, **Gate(site).fields))
    assert (done.added, done.errors) == (1, 2)
    rows = [row for table in (Article, Crawl, Fetch, Source) for row in table.objects.all()]
    written = serializers.serialize("json", rows) + "".join(capfd.readouterr())
    assert not [secret for secret in (USERNAME, PASSWORD, "gizli") if secret in written]
    assert crawl(done.source).read == 0


def test_a_login_sealed_by_another_key_asks_to_be_entered_again(site, settings):
    source = describe(site, **Gate(site).fields)
    settings.SECRET_KEY = "another installation's"
    assert "Enter the username and the password again" in crawl(source).why_failed


def test_a_refusal_that_shows_no_form_is_not_met_with_the_password_again_and_again(site):
    site.pages |= numbered(2) | {f"/{TODAY - timedelta(n)}": "<p>" for n in range(1, 13)}
    gate = Gate(site, turns_away=403, action="/dene")
    site.pages["/dene"] = "<p>Hatalı şifre</p>"
    assert crawl(describe(site, **gate.fields)).fault == "login"
    assert len(posts(site)) == 2


def test_a_login_page_that_every_list_links_to_is_no_reason_to_log_in_for_each(site):
    empty = '<a href="/giris?cikis">Çıkış</a>'
    site.pages |= numbered(1) | {f"/{TODAY - timedelta(n)}": empty for n in range(1, 13)}
    gate = Gate(site)
    assert (crawl(describe(site, **gate.fields)).errors, gate.logins) == (0, 2)


def test_a_session_that_ends_without_any_sign_loses_no_part_of_a_day(site):
    site.pages |= numbered(2, LONG_AGO) | {
        f"/{LONG_AGO}": listing(f"/{LONG_AGO}/0", then="/more"),
        "/more": listing(f"/{LONG_AGO}/1"),
    }
    gate = Gate(site, lasts=1, turns_away="<p>Süre doldu</p>")
    source = describe(site, **gate.fields)
    assert crawl(source, days=[str(LONG_AGO)] * 2).fault
    gate.lasts = 1000
    Source.objects.update(enabled=False)
    assert crawl(source, resumes=True).added == 2


@pytest.mark.parametrize(
    "echo", ["%E7ok+gizli+%26+7", "%c3%a7ok%20gizli%20%26%207", "VAKIF-IZLEME"]
)
def test_credentials_are_hidden_however_the_archive_spells_them(echo):
    login = Credentials(USERNAME, PASSWORD)
    assert login.hidden_in(f"/{echo}/4") == login.masked_in(f"/{echo}/4") == "/•••/4"
    assert lasting(f"http://a.test/?p={echo}&no=4", login.is_one) == "http://a.test/?no=4"
