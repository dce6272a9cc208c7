"""Small filters for pages that show articles and labels."""

from collections.abc import Mapping

from django import template
from django.utils.formats import number_format
from django.utils.translation import gettext

from annotation.labels import Labels
from annotation.models import Decision, Finding, Passage, Vote

register = template.Library()


@register.filter
def findings_of(labels: Labels, owner: Vote | Decision | None) -> list[Finding]:
    return labels.findings_of(owner)


@register.filter
def quoted_from(passage: Passage, text: str) -> str:
    return text[passage.start : passage.end]


@register.filter
def named_in(slug: str, names: Mapping[str, str]) -> str:
    return names[slug]


@register.filter
def percent(share: float, places: int = 0) -> str:
    """Turkish puts the sign first."""
    number = number_format(round(100 * share, places), places)
    return gettext("%(number)s%%") % {"number": number}
