"""Links that let someone in who has no password yet."""

from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.encoding import force_bytes
from django.utils.http import urlsafe_base64_encode

from monitor.accounts.models import User


def setup_token() -> str:
    """Only `mercek serve` prints it, so the first admin is whoever started the server."""
    return salted_hmac("accounts.setup", "first admin", algorithm="sha256").hexdigest()[:32]


def setup_path() -> str:
    return reverse("setup", args=[setup_token()])


def password_path(user: User) -> str:
    """It works once, for three days."""
    identity = urlsafe_base64_encode(force_bytes(user.pk))
    return reverse("choose_password", args=[identity, default_token_generator.make_token(user)])
