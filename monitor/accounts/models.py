from django.contrib.auth.models import AbstractUser, Group
from django.db.models import Q

from monitor.accounts.roles import Role


class User(AbstractUser):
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


def has_admin() -> bool:
    admins = Q(groups__name=Role.ADMIN) | Q(is_superuser=True)
    return User.objects.filter(admins, is_active=True).exists()
