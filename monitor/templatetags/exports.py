from django import template
from django.contrib.auth.models import PermissionsMixin

from monitor.exports.formats import FORMATS

register = template.Library()


@register.simple_tag
def export_formats(user: PermissionsMixin) -> list[tuple[str, str]]:
    """The name and the label of each format that this user may have."""
    return [(name, kind.label) for name, kind in FORMATS.items() if user.has_perm(kind.permission)]
