"""What the review page sends: a decision, a comment, or both."""

from typing import Any

from django import forms
from pydantic import TypeAdapter, ValidationError

from annotation.copies import offer_for
from annotation.decisions import Ruling
from annotation.findings import as_value
from annotation.forms import MAX_FINDINGS, NoteField, VerdictForm
from annotation.labels import Labels
from annotation.models import Verdict
from annotation.review import MAX_COMMENT, accepting, is_placed
from crawler.models import Article
from ml.messages import UserError
from ml.records import Finding

_FINDINGS = TypeAdapter(list[Finding])


class ReviewForm(VerdictForm):
    """The button that was pressed sets one of `verdict`, `accept`, `copy` and `action`."""

    verdict = forms.ChoiceField(
        required=False, choices=[c for c in Verdict.choices if c[0] != Verdict.UNSURE]
    )
    accept = forms.IntegerField(required=False)
    copy = forms.IntegerField(required=False)
    replacing = forms.IntegerField(required=False)
    note = NoteField(required=False, max_length=MAX_COMMENT)

    def __init__(self, data: Any, article: Article, labels: Labels) -> None:
        super().__init__(data, article)
        self.labels = labels
        ticked = data.getlist("keep")
        self.kept = [f for f in labels.findings if str(f.id) in ticked and not is_placed(f)]
        """Imported findings with no passage, for which the editor has no row."""

    @property
    def typed_findings(self) -> list[Finding]:
        """As they were sent, even unfinished, to be shown again."""
        try:
            return _FINDINGS.validate_json(self.data.get("findings") or "[]")[:MAX_FINDINGS]
        except ValidationError:
            return []

    def clean_findings(self) -> list[Finding]:
        if self.cleaned_data.get("verdict") != Verdict.HATEFUL:
            return []
        marked = super().clean_findings() if self.typed_findings or not self.kept else []
        return marked + [as_value(finding) for finding in self.kept]

    def ruling(self) -> Ruling:
        sent = self.cleaned_data
        if sent["verdict"]:
            return Ruling(sent["verdict"], sent["findings"])
        if sent["copy"] is None:
            return accepting(sent["accept"], self.labels)
        offer = offer_for(self.article)
        if offer and offer.ruling and offer.source.id == sent["copy"]:
            return offer.ruling
        raise UserError("The decision on the other copy has just changed. Look at it again.")
