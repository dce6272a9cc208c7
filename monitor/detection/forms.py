from django import forms
from django.utils.translation import gettext_lazy as _

from ml.classifiers import MODELS
from monitor.detection.triage import RECALLS

MAX_EVERY = 1_000_000


class RunForm(forms.Form):
    """A model and its settings. The page shows only those that the chosen model uses."""

    model = forms.ChoiceField(choices=[(name, name) for name in MODELS])
    checkpoint = forms.CharField(
        label=_("Checkpoint"),
        required=False,
        max_length=500,
        help_text=_(
            "Leave it empty for the model's own choice. Or give a model's name on the "
            "Hugging Face hub, or a folder on the server."
        ),
    )
    feature_set_1 = forms.BooleanField(
        label=_("Read the sentences that set us against them, or give orders"),
        required=False,
        initial=True,
    )
    feature_set_2 = forms.BooleanField(
        label=_("Count how much of the article is such language, or reported speech"),
        required=False,
        initial=True,
    )
    again = forms.BooleanField(label=_("Train even if nothing is new"), required=False)
    every = forms.IntegerField(
        label=_("Or train like this whenever there are so many new decisions"),
        required=False,
        min_value=1,
        max_value=MAX_EVERY,
        initial=500,
    )

    def clean_every(self) -> int | None:
        every: int | None = self.cleaned_data["every"]
        if every is None and "schedule" in self.data:
            raise forms.ValidationError(_("Say how many new decisions should start a run."))
        return every


class TriageForm(forms.Form):
    recall = forms.TypedChoiceField(
        choices=[(recall, str(recall)) for recall in RECALLS],
        coerce=float,
        empty_value=None,
        required=False,
    )
