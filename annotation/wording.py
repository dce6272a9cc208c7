"""Showing the words of `ml.messages` in the reader's language."""

from collections.abc import Mapping

from django.utils.formats import number_format
from django.utils.translation import gettext

from ml.messages import UserError


def translated(template: str, values: Mapping[str, object]) -> str:
    shown = {
        name: number_format(value, force_grouping=True) if isinstance(value, int) else value
        for name, value in values.items()
    }
    return gettext(template) % shown


def explained(error: UserError) -> str:
    return translated(error.template, error.values)
