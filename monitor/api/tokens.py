"""Making tokens, and knowing them again."""

import hashlib
import secrets

from django.db import transaction
from django.utils import timezone

from ml.messages import UserError
from monitor.accounts.models import User
from monitor.api.models import Token

MAX_TOKENS = 20


@transaction.atomic
def issue(owner: User, name: str) -> str:
    """The secret, which can't be had again."""
    own = Token.objects.filter(owner=owner)
    if own.filter(name=name).exists():
        raise UserError("You have a token of that name. Revoke it, or choose another name.")
    if own.count() >= MAX_TOKENS:
        raise UserError("You have %(most)s tokens, the most. Revoke one first.", most=MAX_TOKENS)
    secret = f"mercek_{secrets.token_urlsafe(32)}"
    Token.objects.create(owner=owner, name=name, digest=_digest(secret), ending=secret[-4:])
    return secret


def owner_of(secret: str) -> User | None:
    working = Token.objects.filter(digest=_digest(secret), owner__is_active=True)
    token = working.select_related("owner").first()
    if token is None:
        return None
    # Only the day is kept, so that reading seldom has to wait for the lock to write.
    if token.used_on != (today := timezone.localdate()):
        Token.objects.filter(id=token.id).update(used_on=today)
    return token.owner


def revoke_if_deactivated(instance: User, **_signal: object) -> None:
    """Or old tokens would work again for someone who comes back."""
    if not instance.is_active:
        Token.objects.filter(owner=instance).delete()


def _digest(secret: str) -> str:
    """Nobody can guess 256 random bits, so the hash needs no salt and need not be slow."""
    return hashlib.sha256(secret.encode()).hexdigest()
