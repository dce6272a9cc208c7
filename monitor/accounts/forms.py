import hashlib

from django import forms
from django.contrib.auth.forms import UserCreationForm
from django.utils.translation import gettext_lazy as _

from monitor.accounts.models import User
from monitor.accounts.roles import Role


class FirstAdminForm(UserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username"]


class PersonForm(forms.ModelForm[User]):
    role = forms.ChoiceField(label=_("Role"), choices=Role.choices)

    class Meta:
        model = User
        fields = ["username", "name", "email", "role", "term", "is_active"]
        labels = {"email": _("Email address"), "is_active": _("May log in")}
        help_texts = {"is_active": _("Someone who may not log in keeps their votes.")}


class ChosenPeopleForm(forms.Form):
    chosen = forms.ModelMultipleChoiceField(User.objects.all())


class RosterForm(forms.Form):
    roster = forms.CharField(
        label=_("Names, addresses or both"),
        max_length=100_000,
        strip=False,
        widget=forms.Textarea({"rows": 12}),
        help_text=_("Paste one person a line, rows of a spreadsheet, or the recipients of a mail."),
    )
    role = forms.ChoiceField(label=_("Role"), choices=Role.choices)
    term = forms.CharField(
        label=_("Term"),
        max_length=50,
        required=False,
        help_text=_("Such as Spring 2027. It lets you find them all again when the term ends."),
    )

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.cleaned_data["roster"].encode()).hexdigest()
