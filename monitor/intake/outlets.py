"""Where admins name outlets, place them, and merge two that are one."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.db import transaction
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from rapidfuzz import fuzz, process

from crawler.alphabet import alphabetical
from crawler.models import Article, Outlet
from crawler.outlets import outlet_key, outlet_named, remember_city, remember_name
from monitor.intake.mergers import merge

may_manage = permission_required("crawler.change_outlet", raise_exception=True)


class OutletForm(forms.ModelForm[Outlet]):
    class Meta:
        model = Outlet
        fields = ["name", "scope", "city"]

    def clean_name(self) -> str:
        name: str = " ".join(self.cleaned_data["name"].split())
        if not outlet_key(name):
            raise forms.ValidationError(gettext("A name needs a letter or a digit."))
        if outlet_named(name) not in (None, self.instance):
            raise forms.ValidationError(
                gettext("Another outlet goes by this name. If the two are one, merge them.")
            )
        return name


class MergerForm(forms.Form):
    into = forms.TypedChoiceField(label=_("The outlet to keep"), coerce=int)

    def offer(self, others: list[Outlet]) -> None:
        field = self.fields["into"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [("", ""), *((o.id, o.name) for o in sorted(others, key=alphabetical))]


@may_manage
def outlets(request: HttpRequest) -> HttpResponse:
    sought = request.GET.get("name", "")
    counts = dict(Article.objects.values_list("outlet").annotate(Count("id")))
    found = (o for o in Outlet.objects.all() if outlet_key(sought) in outlet_key(o.name))
    rows = [(outlet, counts.get(outlet.id, 0)) for outlet in sorted(found, key=alphabetical)]
    return render(request, "intake/outlets.html", {"rows": rows, "sought": sought})


@may_manage
def outlet(request: HttpRequest, outlet_id: int) -> HttpResponse:
    stored = get_object_or_404(Outlet, id=outlet_id)
    context = {"name": stored.name, "outlet": stored}
    form = OutletForm(request.POST or None, instance=stored)
    if form.is_valid():
        with transaction.atomic():
            remember_name(form.save())
            remember_city(stored, form.initial["city"])
        messages.success(request, gettext("Saved."))
        return redirect("outlets")
    others = list(Outlet.objects.exclude(id=stored.id))
    merger = MergerForm()
    merger.offer(others)
    keys = {other: other.key for other in others}
    alike = process.extract(stored.key, keys, scorer=fuzz.ratio, score_cutoff=75, limit=5)
    return render(
        request,
        "intake/outlet.html",
        {**context, "form": form, "merger": merger, "alike": [other for _, _, other in alike]},
    )


@may_manage
def merge_outlet(request: HttpRequest, outlet_id: int) -> HttpResponse:
    """A merger can't be undone, so it is shown before it is made."""
    stored = get_object_or_404(Outlet, id=outlet_id)
    form = MergerForm(request.GET)
    form.offer(list(Outlet.objects.exclude(id=stored.id)))
    if not form.is_valid():
        messages.error(request, gettext("Choose the outlet to keep."))
        return redirect("edit_outlet", stored.id)
    into = get_object_or_404(Outlet, id=form.cleaned_data["into"])
    if request.method != "POST":
        return render(request, "intake/outlet_merger.html", {"outlet": stored, "into": into})
    merge(stored, into)
    messages.success(request, gettext("The outlets are merged."))
    return redirect("edit_outlet", into.id)
