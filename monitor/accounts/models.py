from django.contrib.auth.models import AbstractUser, Group
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from monitor.accounts.roles import Role


class User(AbstractUser):
    name = models.CharField(_("Full name"), max_length=150, blank=True)
    term = models.CharField(_("Term"), max_length=50, blank=True)
    link_series = models.PositiveIntegerField(default=0, help_text="Raised to cancel all links.")

    @property
    def role(self) -> Role | None:
        if self.is_superuser:
            return Role.ADMIN
        names = {group.name for group in self.groups.all()}
        return next((role for role in reversed(Role) if role in names), None)

    def give_role(self, role: str) -> None:
        self.groups.set([Group.objects.get(name=role)])
        if self.is_superuser and role != Role.ADMIN:
            self.is_superuser = False
            self.save(update_fields=["is_superuser"])

    def cancel_links(self) -> None:
        self.link_series += 1
        self.save(update_fields=["link_series"])


def has_admin() -> bool:
    admins = Q(groups__name=Role.ADMIN) | Q(is_superuser=True)
    return User.objects.filter(admins, is_active=True).exists()
