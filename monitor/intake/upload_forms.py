"""Sending files, and saying what a table's columns hold."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from crawler.readers.columns import DATE_ORDERS, FIELDS, Preview, vote_position

_FIELD_NAMES: dict[str, StrOrPromise] = {
    "text": _("Text"),
    "title": _("Headline"),
    "outlet": _("Outlet"),
    "date": _("Date"),
    "date_dmy": _("Date, as day/month/year"),
    "date_mdy": _("Date, as month/day/year"),
    "author": _("Author"),
    "page": _("Page"),
    "scope": _("Scope"),
    "city": _("City"),
    "type": _("Type"),
    "url": _("Web address"),
    "language": _("Language"),
    "id": _("The source's own number"),
    "hateful": _("Decision: hateful or not"),
    "group": _("Target group"),
    "category": _("Category"),
    "split": _("Split: train, dev or test"),
}
_CODERS_OFFERED = 3


class _FilesInput(forms.FileInput):
    allow_multiple_selected = True


class _FilesField(forms.FileField):
    widget = _FilesInput

    def clean(self, data: Any, initial: Any = None) -> list[UploadedFile[Any]]:
        one = super().clean
        return [one(file, initial) for file in data or [None]]


class UploadForm(forms.Form):
    file = _FilesField(
        label=_("Files"),
        allow_empty_file=True,
        help_text=_("Up to 100 files and 1 GB at a time. Put more files in a zip."),
    )
    ask_first = forms.BooleanField(
        label=_("Show me each table's columns before it is read"), required=False
    )


class ColumnsForm(forms.Form):
    """A choice of field for each column, starting from the reader's guess."""

    def __init__(self, preview: Preview, data: Mapping[str, Any] | None = None) -> None:
        super().__init__(data)
        self.preview = preview
        guessed = {at: name for name, at in preview["fields"].items()}
        coders = (f"vote{n}" for n in range(1, _CODERS_OFFERED + 1))
        offered = dict.fromkeys([*_FIELD_NAMES, *coders, *preview["fields"]])
        choices = [("", _("Leave it out")), *((name, _field_name(name)) for name in offered)]
        for at, header in enumerate(preview["names"]):
            self.fields[f"column{at}"] = forms.ChoiceField(
                label=header, choices=choices, initial=guessed.get(at), required=False
            )

    def columns(self) -> Iterator[tuple[forms.BoundField, list[str]]]:
        """Each column's choice, with its first cells."""
        for at, field in enumerate(self):
            yield field, [row[at] for row in self.preview["rows"] if row[at].strip()]

    @property
    def choice(self) -> dict[str, str]:
        """Every field is named, so that none is guessed after all."""
        chosen = zip(self.cleaned_data.values(), self.preview["names"], strict=True)
        return dict.fromkeys(FIELDS, "") | {name: header for name, header in chosen if name}

    def clean(self) -> None:
        names = Counter("date" if n in DATE_ORDERS else n for n in self.cleaned_data.values() if n)
        if "text" not in names:
            self.add_error(None, gettext("Choose the column that holds the text."))
        for name in (name for name, count in names.items() if count > 1):
            message = gettext("Only one column can be “%(field)s”.")
            self.add_error(None, message % {"field": _field_name(name)})


def _field_name(name: str) -> StrOrPromise:
    if (position := vote_position(name)) is not None:
        return gettext("Vote of coder %(n)s") % {"n": position + 1}
    return _FIELD_NAMES.get(name, name)
