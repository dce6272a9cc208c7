"""The pages on which people make their tokens and read what the API offers."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from annotation.wording import explained
from ml.messages import UserError
from monitor.api.access import caller
from monitor.api.models import Token
from monitor.api.reference import Reference
from monitor.api.root import schema
from monitor.api.tokens import issue

may_read = permission_required("crawler.view_article", raise_exception=True)


class TokenForm(forms.ModelForm[Token]):
    class Meta:
        model = Token
        fields = ["name"]


@may_read
@never_cache
def tokens(request: HttpRequest) -> HttpResponse:
    """The secret is in this one answer. A redirect would have to keep it somewhere."""
    owner, secret = caller(request), None
    form = TokenForm(request.POST or None)
    if form.is_valid():
        try:
            secret, form = issue(owner, form.cleaned_data["name"]), TokenForm()
        except UserError as error:
            form.add_error("name", explained(error))
    context = {"form": form, "secret": secret, "tokens": Token.objects.filter(owner=owner)}
    return render(request, "api/tokens.html", context)


@may_read
@require_POST
def revoke(request: HttpRequest, token_id: int) -> HttpResponse:
    if Token.objects.filter(id=token_id, owner=caller(request)).delete()[0]:
        messages.success(request, _("The token is revoked."))
    return redirect("api_tokens")


@may_read
def reference(request: HttpRequest) -> HttpResponse:
    site = request.build_absolute_uri("/").rstrip("/")
    return render(request, "api/reference.html", {"api": Reference(schema()), "site": site})
