"""Where admins add people and change their roles."""

from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from monitor.accounts.forms import PersonForm
from monitor.accounts.links import password_path
from monitor.accounts.models import User
from monitor.accounts.roles import Role

may_manage = permission_required("accounts.change_user", raise_exception=True)


@may_manage
def people(request: HttpRequest) -> HttpResponse:
    users = User.objects.prefetch_related("groups").order_by("-is_active", "username")
    return render(request, "accounts/people.html", {"people": users})


@may_manage
def person(request: HttpRequest, user_id: int | None = None) -> HttpResponse:
    user = get_object_or_404(User, id=user_id) if user_id else None
    role = user.role if user else Role.VOLUNTEER
    form = PersonForm(request.POST or None, instance=user, initial={"role": role})
    if user == request.user:
        # So the last admin can't lock everyone out.
        form.fields["role"].disabled = form.fields["is_active"].disabled = True
    link = request.build_absolute_uri(password_path(user)) if user and user.is_active else None
    if not form.is_valid():
        return render(request, "accounts/person.html", {"form": form, "person": user, "link": link})
    with transaction.atomic():
        if user is None:
            form.instance.set_unusable_password()
        saved = form.save()
        saved.give_role(form.cleaned_data["role"])
    messages.success(request, _("Saved."))
    return redirect("people") if user else redirect("person", saved.id)
