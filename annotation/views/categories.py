"""Where admins add, rename and order the categories."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotation.categories import move_up, remove
from annotation.models import Category
from annotation.views.requests import posted_number, telling

may_edit = permission_required("annotation.change_category", raise_exception=True)


class CategoryForm(forms.ModelForm[Category]):
    class Meta:
        model = Category
        fields = ["name_tr", "name_en", "slug", "meaning_tr", "meaning_en"]
        widgets = {name: forms.Textarea({"rows": 3}) for name in ("meaning_tr", "meaning_en")}
        help_texts = {"slug": gettext_lazy("In English, as files name it. It can't be changed.")}


@may_edit
def categories(request: HttpRequest) -> HttpResponse:
    if moved := posted_number(request, "up"):
        move_up(get_object_or_404(Category, id=moved))
        return redirect("categories")
    return render(request, "annotation/categories.html", {"categories": Category.objects.all()})


@may_edit
def category(request: HttpRequest, category_id: int | None = None) -> HttpResponse:
    stored = get_object_or_404(Category, id=category_id) if category_id else None
    if stored and "remove" in request.POST:
        with telling(request):
            remove(stored)
        return redirect("categories")
    last = Category.objects.aggregate(last=Max("position", default=0))["last"]
    form = CategoryForm(request.POST or None, instance=stored or Category(position=last + 1))
    # Exports, models and unsent findings know a category by its slug.
    form.fields["slug"].disabled = stored is not None
    if not form.is_valid():
        return render(request, "annotation/category.html", {"form": form, "category": stored})
    form.save()
    messages.success(request, _("Saved."))
    return redirect("categories")
