"""Where admins add people, change their roles and switch their accounts off."""

from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from monitor.accounts.departures import deactivate
from monitor.accounts.forms import ChosenPeopleForm, PersonForm
from monitor.accounts.invitations import not_joined
from monitor.accounts.links import password_link
from monitor.accounts.models import User
from monitor.accounts.roles import Role

may_manage = permission_required("accounts.change_user", raise_exception=True)


@may_manage
def people(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        _deactivate_chosen(request)
        return redirect(request.get_full_path())
    term = request.GET.get("term", "")
    users = User.objects.prefetch_related("groups").order_by("-is_active", "username")
    terms = User.objects.exclude(term="").values_list("term", flat=True)
    return render(
        request,
        "accounts/people.html",
        {
            "people": users.filter(term=term) if term else users,
            "terms": terms.order_by("term").distinct(),
            "term": term,
            "anyone_invited": not_joined().exists(),
        },
    )


@may_manage
@never_cache
def person(request: HttpRequest, user_id: int | None = None) -> HttpResponse:
    user = get_object_or_404(User, id=user_id) if user_id else None
    if user and "cancel_links" in request.POST:
        user.cancel_links()
        messages.success(request, _("Earlier links no longer work. The one below is new."))
        return redirect("person", user.id)
    role = user.role if user else Role.VOLUNTEER
    form = PersonForm(request.POST or None, instance=user, initial={"role": role})
    if user == request.user:
        # So the last admin can't lock everyone out.
        form.fields["role"].disabled = form.fields["is_active"].disabled = True
    link = password_link(request, user) if user and user.is_active else None
    if not form.is_valid():
        return render(request, "accounts/person.html", {"form": form, "person": user, "link": link})
    with transaction.atomic():
        if user is None:
            form.instance.set_unusable_password()
        saved = form.save()
        saved.give_role(form.cleaned_data["role"])
        if not saved.is_active:
            deactivate(saved)
    messages.success(request, _("Saved."))
    return redirect("people") if user else redirect("person", saved.id)


@transaction.atomic
def _deactivate_chosen(request: HttpRequest) -> None:
    form = ChosenPeopleForm(request.POST)
    if not form.is_valid():
        messages.error(request, _("Tick the people who are leaving first."))
        return
    leaving = form.cleaned_data["chosen"].exclude(id=request.user.pk)
    for user in leaving:
        deactivate(user)
    messages.success(
        request, _("Accounts switched off: %(n)s. Their votes are kept.") % {"n": len(leaving)}
    )
