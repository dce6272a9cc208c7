import re

import pytest
from django.test import Client
from django.utils import timezone

from monitor.accounts.models import User
from monitor.api import tokens
from monitor.api.models import Token

PAGE = "/account/tokens/"


def status(secret, path="/api/v1/articles"):
    return Client().get(path, headers={"Authorization": f"Bearer {secret}"}).status_code


@pytest.fixture
def secret(analyst):
    return re.search(r"mercek_[\w-]{43}", analyst.post(PAGE, {"name": "R betiği"}).text)[0]


def test_a_token_is_shown_once_and_stored_as_a_hash(analyst, secret):
    assert PAGE in analyst.get("/account/").text
    page = analyst.get(PAGE)
    assert "R betiği" in page.text
    assert "no-store" in page["Cache-Control"]
    assert secret[7:-4] not in f"{page.text}{list(Token.objects.values())}{dict(analyst.session)}"
    assert Token.objects.get().used_on is None
    assert status(secret) == 200
    assert Token.objects.get().used_on == timezone.localdate()


def test_reloading_the_page_makes_no_second_token(analyst, secret):
    assert "You have a token of that name" in analyst.post(PAGE, {"name": "R betiği"}).text
    assert Token.objects.count() == 1


def test_a_person_has_only_so_many_tokens(analyst, secret, monkeypatch):
    monkeypatch.setattr(tokens, "MAX_TOKENS", 1)
    assert "Revoke one first" in analyst.post(PAGE, {"name": "another"}).text
    assert Token.objects.count() == 1


def test_only_its_owner_sees_and_revokes_a_token(analyst, admin, secret):
    revoke = f"{PAGE}{Token.objects.get().id}/revoke/"
    assert "R betiği" not in admin.post(revoke, follow=True).text
    analyst.get(revoke)
    assert status(secret) == 200
    assert "The token is revoked" in analyst.post(revoke, follow=True).text
    assert status(secret) == 401


def test_a_token_dies_with_its_account_and_stays_dead(analyst, admin, secret):
    form = {"username": "analyst", "role": "analyst"}
    admin.post(f"/people/{analyst.user.id}/", form)
    assert status(secret) == 401
    admin.post(f"/people/{analyst.user.id}/", {**form, "is_active": "on"})
    assert User.objects.get(username="analyst").is_active
    assert status(secret) == 401


def test_an_account_that_is_switched_off_in_the_database_has_no_token(secret):
    User.objects.update(is_active=False)
    assert status(secret) == 401


def test_a_token_follows_its_owners_role(analyst, secret):
    analyst.user.give_role("volunteer")
    assert (status(secret), status(secret, "/api/v1/me")) == (403, 200)
    assert PAGE not in analyst.get("/account/").text


def test_a_token_opens_no_page_and_a_login_no_route(analyst, secret):
    assert status(secret, "/articles/") == 302
    refused = analyst.get("/api/v1/articles")
    assert (refused.status_code, refused["WWW-Authenticate"]) == (401, "Bearer")


@pytest.mark.parametrize("wrong", ["", "mercek_", "şifre", "a b"])
def test_a_wrong_token_is_refused(secret, wrong):
    assert status(wrong) == status(secret[:-1]) == 401
