"""The guideline, for any page that shows an article."""

from django import template

from annotation.guideline import formatted
from annotation.models import Guideline

register = template.Library()
register.filter(formatted)


@register.simple_tag
def guideline_in_force() -> Guideline:
    return Guideline.objects.latest()
