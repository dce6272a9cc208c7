from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from pydantic import TypeAdapter

from annotation.findings import Terms
from annotation.models import Preferences, Verdict
from crawler.alphabet import alphabetical
from crawler.models import Article, TargetGroup
from ml.records import Finding
from ml.text import normalize

MAX_FINDINGS = 200
MAX_NOTE = 2000
_FINDINGS = TypeAdapter(list[Finding])


class VerdictForm(forms.Form):
    """A vote or a decision. `findings` is written by `static/annotation/editor.js`."""

    verdict = forms.ChoiceField(choices=Verdict.choices)
    findings = forms.CharField(required=False)

    def __init__(self, data: Any, article: Article) -> None:
        super().__init__(data)
        self.article = article

    def clean_findings(self) -> list[Finding]:
        terms = Terms()
        try:
            findings = _FINDINGS.validate_json(self.cleaned_data["findings"] or "[]")
            named = all(all(terms.ids(finding)) for finding in findings[:MAX_FINDINGS])
        except ValueError:
            raise ValidationError(_("The findings could not be read. Mark them again.")) from None
        if len(findings) > MAX_FINDINGS:
            raise ValidationError(_("An article can hold %(n)s findings.") % {"n": MAX_FINDINGS})
        if self.cleaned_data.get("verdict") in (Verdict.NOT_HATEFUL, Verdict.UNREADABLE):
            return []
        if not named or not all(map(self._has_passage, findings)):
            raise ValidationError(_("Each finding needs a group, a category and a passage."))
        if self.cleaned_data.get("verdict") == Verdict.HATEFUL and not findings:
            raise ValidationError(_("Select the hateful passage first, and pick its category."))
        return findings

    @property
    def problem(self) -> str:
        return str(next(iter(self.errors.values()))[0])

    def _has_passage(self, finding: Finding) -> bool:
        within = all(0 <= start < end <= len(self.article.text) for start, end in finding.passages)
        return within and bool(finding.passages or (finding.in_title and self.article.title))


class NoteField(forms.CharField):
    """Pasted text can hold what no database or export could, such as half an emoji."""

    def to_python(self, value: object) -> str:
        return normalize(super().to_python(value) or "")


class VoteForm(VerdictForm):
    note = NoteField(required=False, max_length=MAX_NOTE)


class PreferencesForm(forms.ModelForm[Preferences]):
    class Meta:
        model = Preferences
        fields = ["daily_cap", "break_after", "avoided"]
        widgets = {"avoided": forms.CheckboxSelectMultiple(attrs={"class": "choices"})}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        groups = sorted(TargetGroup.objects.all(), key=alphabetical)
        self.fields["avoided"].widget.choices = [(group.id, str(group)) for group in groups]
