"""When someone leaves."""

from django.db.models import Q

from annotation.leases import release
from monitor.accounts.models import User


def deactivate(user: User) -> None:
    """Their votes stay, and the articles in their hand go to others at once."""
    user.is_active = False
    user.save(update_fields=["is_active"])
    user.cancel_links()
    release(user.pk, Q())
