"""Filters for the pages that show an article's votes and its trail."""

from collections.abc import Mapping

from django import template

from annotation.trail import trail

register = template.Library()
register.filter(trail)


@register.filter
def value_of(mapping: Mapping[object, str], key: object) -> str:
    return mapping.get(key, "")
