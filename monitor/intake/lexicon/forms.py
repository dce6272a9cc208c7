from collections.abc import Callable
from typing import Any, TypeVar

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from annotation.wording import explained
from crawler.alphabet import alphabetical
from crawler.lexicon import lines
from crawler.models import Keyword, Pattern, TargetGroup
from ml import lexicon
from ml.messages import UserError

T = TypeVar("T")


def _check(check: Callable[[T], None], *values: T) -> None:
    try:
        for value in values:
            check(value)
    except UserError as error:
        raise ValidationError(explained(error)) from None


class GroupForm(forms.ModelForm[TargetGroup]):
    class Meta:
        model = TargetGroup
        fields = ["name_tr", "name_en", "slug", "spellings", "exceptions", "queues"]
        widgets = {
            "spellings": forms.Textarea({"rows": 4, "lang": "tr"}),
            "exceptions": forms.Textarea({"rows": 6, "lang": "tr"}),
        }
        help_texts = {
            "spellings": _("One a line, without suffixes. Every inflected form is found."),
            "exceptions": _("Words and phrases that look like the name but are not, one a line."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Exports and models know a group by its slug.
        self.fields["slug"].disabled = self.instance.pk is not None

    def clean_spellings(self) -> str:
        return self._checked("spellings", lexicon.check_spelling)

    def clean_exceptions(self) -> str:
        return self._checked("exceptions", lexicon.check_exception)

    def _checked(self, field: str, check: Callable[[str], None]) -> str:
        typed = lines(self.cleaned_data[field])
        _check(check, *typed)
        return "\n".join(typed)


class KeywordForm(forms.ModelForm[Keyword]):
    class Meta:
        model = Keyword
        fields = ["text", "queues"]

    def clean_text(self) -> str:
        text: str = self.cleaned_data["text"]
        _check(lexicon.check_watch_word, text)
        return text


class PatternForm(forms.ModelForm[Pattern]):
    class Meta:
        model = Pattern
        fields = ["text", "family", "degree", "groups"]
        widgets = {"groups": forms.CheckboxSelectMultiple({"class": "choices"})}
        help_texts = {
            "degree": _("1 for a faint sign, and more for a stronger one."),
            "groups": _("Leave these empty, unless the pattern is about certain groups."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        groups = sorted(TargetGroup.objects.all(), key=alphabetical)
        self.fields["groups"].widget.choices = [(group.id, str(group)) for group in groups]

    def clean(self) -> None:
        super().clean()
        if not self.errors:
            slugs = [group.slug for group in self.cleaned_data["groups"]]
            pattern = lexicon.Pattern.model_validate({**self.cleaned_data, "groups": slugs})
            _check(lexicon.check_pattern, pattern)
