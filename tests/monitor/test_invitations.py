import csv
from datetime import datetime, timedelta

import pytest
from django.test import Client

from annotation.models import Vote
from monitor.accounts.links import password_tokens
from monitor.accounts.models import User
from monitor.accounts.roster import read_roster
from tests.press import HOSTILE, handed, store, vote

PASSWORD = "mavi kapı yedi basamak"
AYSE, CAN = ("Ayşe Işık", "ayse@example.org"), ("Can Öz", "can@example.org")


@pytest.mark.parametrize(
    "pasted",
    [
        "Ayşe Işık <ayse@example.org>, Can Öz <CAN@example.org>",
        'Kime: "Işık, Ayşe" <ayse@example.org>; Öz, Can <can@example.org>;',
        "1. Ayşe Işık - ayse@example.org\r\n\r\n2) Can\xa0Öz (can@example.org)\r\n",
        "• ayse@example.org Ayşe Işık\n• Can Öz: mailto:can@example.org",
        "Ayşe\tIşık\tSosyoloji\tayse@example.org\t0555 000 00 00\nCan\tÖz\t\tcan@example.org\t",
        "\ufeffNo\tBölüm\tADI SOYADI\tE-posta\n7\tMedya\tAyşe Işık\tayse@example.org\n"
        "8\t\tCan Öz\tcan@example.org",
        "email,first name,last name\nayse@example.org,Ayşe,Işık\ncan@example.org,Can,Öz",
        "1.Ayşe Işık (Hukuk) ayse@example.org\n2026117 Can Öz 0555 000 00 00 can@example.org",
        "Ayşe Işık;Hukuk;ayse@example.org\nCan Öz;Tarih;can@example.org",
    ],
)
def test_a_list_is_read_as_people_paste_it(pasted):
    assert [entry[1:] for entry in read_roster(pasted)] == [AYSE, CAN]


def test_names_or_addresses_alone_will_do_and_a_broken_line_is_not_guessed_at():
    pasted = "Ayşe Işık, Can Öz\n7.a@example.org b@example.org\nEce Kaya ece@example\n=1+1\n12345"
    assert [entry.name or entry.email for entry in read_roster(pasted)] == [
        *("Ayşe Işık", "Can Öz", "7.a@example.org", "b@example.org"),
        *("", "", ""),
    ]


def preview(admin, roster, **fields):
    form = {"roster": roster, "role": "volunteer", "term": "Bahar", **fields}
    return admin.post("/people/invite/", form, follow=True)


def invite(admin, roster):
    return preview(admin, roster, previewed=preview(admin, roster).context["form"].digest)


def link_of(admin, roster="Ayşe Işık"):
    return invite(admin, roster).context["rows"][-1][-1]


def works(link):
    return Client().get(link, follow=True).context["validlink"]


def test_each_new_person_gets_one_account_however_often_they_are_listed(admin):
    roster = "Ayşe Işık a@example.org\nAYŞE IŞIK b@example.org\nA. Işık A@example.org\nadmin\n???"
    page = preview(admin, roster).text
    assert all(words in page for words in ("Listed twice", "Has an account", "Not understood"))
    assert User.objects.count() == 1
    for _ in range(2):
        invite(admin, roster)
    invited = [(user.username, user.role) for user in User.objects.filter(term="Bahar")]
    assert invited == [("ayse.isik", "volunteer"), ("ayse.isik2", "volunteer")]


def test_a_list_that_was_changed_after_its_preview_is_previewed_again(admin):
    digest = preview(admin, "Ayşe Işık").context["form"].digest
    assert "can.oz" in preview(admin, "Can Öz", previewed=digest).text
    assert User.objects.count() == 1


def test_too_long_a_list_is_refused(admin):
    assert "Paste it in parts" in preview(admin, "Can Öz\n" * 501).text


def test_a_link_works_once_and_then_leaves_the_list(admin):
    link, newcomer = link_of(admin), Client()
    assert works(link), "opening it, as a chat's preview does, must not spend it"
    choice = {"new_password1": PASSWORD, "new_password2": PASSWORD}
    page = newcomer.post(newcomer.get(link).url, choice, follow=True)
    assert page.request["PATH_INFO"] == "/desk/"
    assert not works(link)
    assert admin.get("/people/links/?term=Bahar").context["rows"] == []


@pytest.mark.parametrize(("days", "valid"), [(6, True), (8, False)])
def test_a_link_lasts_a_week(admin, monkeypatch, days, valid):
    link = link_of(admin)
    later = datetime.now() + timedelta(days)  # noqa: DTZ005 (Django's own clock is naive)
    monkeypatch.setattr(password_tokens, "_now", lambda: later)
    assert works(link) == valid


def test_cancelling_or_deactivating_ends_a_link_for_good(admin):
    link = link_of(admin)
    address = f"/people/{User.objects.last().id}/"
    renewed = admin.post(address, {"cancel_links": ""}, follow=True).context["link"]
    assert (works(link), works(renewed)) == (False, True)
    for allowed in ({}, {"is_active": "on"}):
        admin.post(address, {"username": "ayse.isik", "role": "volunteer", **allowed})
        assert not works(renewed)


def test_links_name_the_public_address(admin, settings):
    settings.MERCEK_URL = "https://mercek.example.org"
    assert link_of(admin).startswith("https://mercek.example.org/password/")


@pytest.mark.parametrize(("language", "delimiter"), [("tr", ";"), ("en", ",")])
def test_the_download_opens_in_excel_and_holds_no_formula(admin, language, delimiter):
    invite(admin, "Ayşe Işık")
    admin.post(
        "/people/new/", {"username": "@x", "name": "=1+1", "role": "admin", "is_active": "1"}
    )
    file = admin.get("/people/links/?download=1", headers={"Accept-Language": language}).content
    assert file.startswith(b"\xef\xbb\xbf")
    _, first, second = csv.reader(file.decode("utf-8-sig").splitlines(), delimiter=delimiter)
    assert (first[0], second[0], second[2]) == ("Ayşe Işık", "'=1+1", "'@x")
    assert works(first[3])
    assert "\n'=1+1\t" in admin.get("/people/links/").context["lines"]


def test_ending_a_term_keeps_its_votes_and_frees_its_articles(admin, volunteer, second_volunteer):
    store()
    vote(volunteer, "not_hateful")
    held = store(HOSTILE)
    handed(volunteer)
    assert "handout" not in handed(second_volunteer).context
    admin.post("/people/", {"chosen": [volunteer.user.id, admin.user.id]})
    assert handed(second_volunteer).context["article"] == held
    assert Vote.objects.get().coder == volunteer.user
    assert (handed(volunteer).status_code, admin.get("/people/").status_code) == (302, 200)
