"""Links that let someone in who has no password yet."""

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.encoding import force_bytes
from django.utils.http import urlsafe_base64_encode

from monitor.accounts.models import User


class _Tokens(PasswordResetTokenGenerator):
    """Django's tokens end with a new password or a login. These also end when cancelled."""

    def _make_hash_value(self, user: AbstractBaseUser, timestamp: int) -> str:
        assert isinstance(user, User)
        return f"{super()._make_hash_value(user, timestamp)}:{user.link_series}:{user.is_active}"


password_tokens = _Tokens()


def setup_token() -> str:
    """Only `mercek serve` prints it, so the first admin is whoever started the server."""
    return salted_hmac("accounts.setup", "first admin", algorithm="sha256").hexdigest()[:32]


def setup_path() -> str:
    return reverse("setup", args=[setup_token()])


def password_link(request: HttpRequest, user: User) -> str:
    """It works once, for a week. Behind a proxy only MERCEK_URL knows the public address."""
    identity = urlsafe_base64_encode(force_bytes(user.pk))
    path = reverse("choose_password", args=[identity, password_tokens.make_token(user)])
    return request.build_absolute_uri(settings.MERCEK_URL + path)
