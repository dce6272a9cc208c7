"""The three roles, as Django groups. Each may do all that the one before it may."""

from django.contrib.auth.models import Group, Permission
from django.db import models
from django.utils.translation import gettext_lazy as _


class Role(models.TextChoices):
    VOLUNTEER = "volunteer", _("Volunteer")
    ANALYST = "analyst", _("Analyst")
    ADMIN = "admin", _("Admin")


_ADDED_PERMISSIONS = {
    Role.VOLUNTEER: ["add_vote"],
    Role.ANALYST: [
        "view_article",
        "view_source",
        "change_article",
        "view_vote",
        "add_decision",
        "add_guideline",
        "add_report",
        "change_practiceset",
    ],
    Role.ADMIN: [
        "change_source",
        "change_outlet",
        "change_targetgroup",
        "add_modelversion",
        "change_category",
        "change_user",
        "view_job",
    ],
}


def seed_roles(**_signal: object) -> None:
    codenames: list[str] = []
    for role, added in _ADDED_PERMISSIONS.items():
        codenames += added
        group, _created = Group.objects.get_or_create(name=role)
        group.permissions.set(Permission.objects.filter(codename__in=codenames))
