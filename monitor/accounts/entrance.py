"""The pages that come before a login, and one's own account."""

from typing import Any

from django.contrib.auth import login, views
from django.contrib.auth.decorators import login_not_required
from django.contrib.messages.views import SuccessMessageMixin
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext_lazy as _

from monitor.accounts.forms import FirstAdminForm
from monitor.accounts.links import password_tokens, setup_token
from monitor.accounts.models import has_admin
from monitor.accounts.roles import Role


class Login(views.LoginView):
    template_name = "accounts/login.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(has_admin=has_admin(), **kwargs)


class ChoosePassword(views.PasswordResetConfirmView):
    template_name = "accounts/choose_password.html"
    success_url = reverse_lazy("home")
    post_reset_login = True
    token_generator = password_tokens


class Account(SuccessMessageMixin[Any], views.PasswordChangeView):
    template_name = "accounts/account.html"
    success_url = reverse_lazy("account")
    success_message = _("Your password is changed.")


@login_not_required
def setup(request: HttpRequest, token: str) -> HttpResponse:
    if not constant_time_compare(token, setup_token()):
        raise Http404
    if has_admin():
        return redirect("login")
    form = FirstAdminForm(request.POST or None)
    if not form.is_valid():
        return render(request, "accounts/setup.html", {"form": form})
    with transaction.atomic():
        admin = form.save()
        admin.give_role(Role.ADMIN)
    login(request, admin)
    return redirect("sources")
