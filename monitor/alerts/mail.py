"""The daily mail. It holds counts and links, and no word of any article."""

from datetime import timedelta

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.translation import ngettext

from ml.messages import UserError
from monitor.alerts.inbox import alerts_of, mark
from monitor.alerts.models import Alert, Subscription

FIRST_HOUR = 8
"""Istanbul time. The day's mail goes at the first check from then on that has news."""
STALE_AFTER = timedelta(days=7)


def send_due_mail() -> int:
    """Gives the number sent. One address that fails does not hold up the others."""
    if not settings.MERCEK_MAIL or timezone.localtime().hour < FIRST_HOUR:
        return 0
    due = Subscription.objects.filter(active=True).exclude(sent_on=timezone.localdate())
    sent, failure = 0, None
    for subscription in due.select_related("reader"):
        try:
            sent += subscription.reader.has_perm("crawler.view_article") and _send(subscription)
        except OSError as error:
            failure = error
    if failure:
        raise UserError(
            "The mail of alerts could not be sent (%(cause)s). Check EMAIL_URL and EMAIL_FROM.",
            cause=str(failure)[:200],
        )
    return sent


def _send(subscription: Subscription) -> bool:
    """The day is claimed first, so no crash sends a second mail.

    Alerts are ticked off last, so those of a mail that a crash swallowed go out the next day.
    """
    news = alerts_of(subscription.reader_id, seen=False, dismissed=False, mailed=False)
    alerts = list(news.filter(raised_at__gte=timezone.now() - STALE_AFTER))
    if not alerts:
        return False
    message, own = _message(subscription, alerts), Subscription.objects.filter(pk=subscription.pk)
    with get_connection() as connection:
        if not own.filter(sent_on=subscription.sent_on).update(sent_on=timezone.localdate()):
            return False
        try:
            connection.send_messages([message])
        except OSError:
            own.update(sent_on=subscription.sent_on)
            raise
        mark(alerts, subscription.reader_id, mailed=True)
    return True


def _message(subscription: Subscription, alerts: list[Alert]) -> EmailMessage:
    context = {"alerts": alerts, "site": settings.MERCEK_URL or subscription.site}
    with translation.override(subscription.language):
        subject = ngettext("Mercek: %(n)s new alert", "Mercek: %(n)s new alerts", len(alerts))
        return EmailMessage(
            subject % {"n": len(alerts)},
            render_to_string("alerts/mail.txt", context),
            to=[subscription.address],
            headers={"Auto-Submitted": "auto-generated"},
        )
