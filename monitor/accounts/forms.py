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
        fields = ["username", "role", "is_active"]
        labels = {"is_active": _("May log in")}
        help_texts = {"is_active": _("Someone who may not log in keeps their votes.")}
