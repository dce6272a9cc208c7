"""Making accounts for a list of people, who then choose their passwords by link."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import transaction
from django.db.models import QuerySet

from ml.messages import UserError
from ml.text import ascii_fold
from monitor.accounts.models import User
from monitor.accounts.roster import Entry

MAX_PEOPLE = 500


class Invitation(NamedTuple):
    entry: Entry
    account: User | None
    """None if the line was not understood. Unsaved, unless the person has one already."""
    is_repeat: bool = False

    @property
    def is_new(self) -> bool:
        return self.account is not None and self.account.pk is None and not self.is_repeat


def plan(entries: Sequence[Entry]) -> list[Invitation]:
    """What inviting these people would do."""
    if len(entries) > MAX_PEOPLE:
        raise UserError("A list can hold %(n)s people. Paste it in parts.", n=MAX_PEOPLE)
    known = list(User.objects.all())
    taken = {user.username.lower() for user in known}
    invitations = []
    for entry in entries:
        if not (entry.name or entry.email):
            invitations.append(Invitation(entry, None))
        elif same := next((user for user in known if _is_same(user, entry)), None):
            invitations.append(Invitation(entry, same, is_repeat=same.pk is None))
        else:
            account = User(username=_username(entry, taken), name=entry.name, email=entry.email)
            known.append(account)
            taken.add(account.username)
            invitations.append(Invitation(entry, account))
    return invitations


@transaction.atomic
def invite(entries: Sequence[Entry], role: str, term: str) -> list[User]:
    """Create the accounts that are missing, so the same list twice adds nobody."""
    accounts = [each.account for each in plan(entries) if each.account and each.is_new]
    for account in accounts:
        account.term = term
        account.set_unusable_password()
        account.save()
        account.give_role(role)
    return accounts


def not_joined() -> QuerySet[User]:
    invited = User.objects.filter(password__startswith=UNUSABLE_PASSWORD_PREFIX, last_login=None)
    return invited.filter(is_active=True)


def _is_same(user: User, entry: Entry) -> bool:
    """Two people may share a name, so addresses decide where both have one."""
    if user.email and entry.email:
        return user.email.lower() == entry.email
    return bool(entry.name) and _dotted(entry.name) == _dotted(user.name or user.username)


def _username(entry: Entry, taken: set[str]) -> str:
    stem = _dotted(entry.name or entry.email.partition("@")[0])[:40]
    return next(name for n in count(1) if (name := f"{stem}{n if n > 1 else ''}") not in taken)


@lru_cache(maxsize=4096)
def _dotted(name: str) -> str:
    return ".".join(re.findall(r"\w+", ascii_fold(name)))
