import os
import subprocess
import sys
from datetime import UTC, date, datetime, timedelta
from smtplib import SMTPDataError
from types import SimpleNamespace

import pytest
from django.core.mail.backends.locmem import EmailBackend
from django.utils import timezone

from crawler.models import TargetGroup
from ml.messages import UserError, no_progress
from monitor.alerts.checking import check
from monitor.alerts.mail import send_due_mail
from monitor.alerts.models import Alert, Subscription


@pytest.fixture
def clock(monkeypatch):
    """Nine in the morning in Istanbul."""
    clock = SimpleNamespace(now=datetime.now(UTC).replace(hour=6))
    monkeypatch.setattr(timezone, "now", lambda: clock.now)
    return clock


@pytest.fixture
def subscriber(analyst, settings, clock):
    settings.MERCEK_MAIL = True
    form = {"active": "on", "address": "analist@example.org"}
    analyst.post("/alerts/", form, headers={"Accept-Language": "tr"})
    return analyst


def jump(slug="greek"):
    day, group = date(2025, 5, 5), TargetGroup.objects.get(slug=slug)
    return Alert.objects.create(group=group, since=day, until=day, count=9, scored=90)


def failing(monkeypatch, error):
    def send_messages(_backend, _messages):
        raise error

    monkeypatch.setattr(EmailBackend, "send_messages", send_messages)


def test_the_mail_comes_in_the_readers_language_with_a_link(subscriber, admin, mailoutbox):
    alert = jump()
    assert check(no_progress) == {"raised": 0, "mailed": 1}
    [mail] = mailoutbox
    assert (mail.to, mail.subject) == (["analist@example.org"], "Mercek: 1 yeni uyarı")
    assert "Yunanlar: şüpheli oranı sıçradı" in mail.body
    assert f"http://testserver/alerts/{alert.id}/" in mail.body


def test_there_is_one_mail_a_day_and_each_alert_is_in_one(subscriber, clock, mailoutbox):
    assert send_due_mail() == 0
    jump()
    assert send_due_mail() == 1
    jump("syrian")
    assert send_due_mail() == 0
    clock.now += timedelta(hours=20)
    assert send_due_mail() == 0
    clock.now += timedelta(hours=4)
    assert send_due_mail() == 1
    assert ["Yunanlar" in mail.body for mail in mailoutbox] == [True, False]


def test_a_refused_mail_is_reported_and_tried_again(subscriber, monkeypatch, mailoutbox):
    jump()
    with monkeypatch.context() as patch:
        failing(patch, SMTPDataError(451, "try later"))
        with pytest.raises(UserError, match="could not be sent"):
            send_due_mail()
    assert send_due_mail() == len(mailoutbox) == 1


def test_after_a_crash_no_second_mail_comes_and_no_alert_is_lost(subscriber, clock, monkeypatch):
    jump()
    with monkeypatch.context() as patch:
        failing(patch, SystemExit())
        with pytest.raises(SystemExit):
            send_due_mail()
    assert send_due_mail() == 0
    clock.now += timedelta(days=1)
    assert send_due_mail() == 1


@pytest.mark.parametrize("reason", ["seen", "stopped", "demoted", "left", "no server"])
def test_no_mail_goes_to_someone_who_should_get_none(subscriber, settings, mailoutbox, reason):
    alert, user = jump(), subscriber.user
    if reason == "seen":
        subscriber.get(alert.get_absolute_url())
    elif reason == "stopped":
        subscriber.post("/alerts/", {"address": "analist@example.org"})
    elif reason == "demoted":
        user.give_role("volunteer")
    user.is_active, settings.MERCEK_MAIL = reason != "left", reason != "no server"
    user.save()
    assert send_due_mail() == len(mailoutbox) == 0


def test_asking_for_mail_needs_an_address(analyst, settings):
    settings.MERCEK_MAIL = False
    assert "Mail is not set up" in analyst.get("/alerts/").text
    settings.MERCEK_MAIL = True
    assert "Give the address" in analyst.post("/alerts/", {"active": "on"}).text
    assert not Subscription.objects.exists()


@pytest.mark.parametrize(
    ("url", "printed"),
    [
        ("smtp+tls://ad:gizli%40@mail.example.org:587", "mail.example.org 587 gizli@ True"),
        ("mail.example.org", "Set EMAIL_URL like"),
        ("smtp://mail.example.org:x", "Set EMAIL_URL like"),
    ],
)
def test_email_url_is_read_or_refused_at_the_start(url, printed):
    names = "s.EMAIL_HOST, s.EMAIL_PORT, s.EMAIL_HOST_PASSWORD, s.EMAIL_USE_TLS"
    command = [sys.executable, "-c", f"import monitor.settings as s; print({names})"]
    ran = subprocess.run(
        command, env={**os.environ, "EMAIL_URL": url}, capture_output=True, text=True
    )
    assert printed in (ran.stdout or ran.stderr.splitlines()[-1])
