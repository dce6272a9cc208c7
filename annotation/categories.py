"""The categories that a new installation starts with, and changing their list."""

import tomllib
from importlib.resources import files

from django.db.models import ProtectedError

from annotation.models import Category
from ml.messages import UserError


def seed_categories(**_signal: object) -> None:
    if not Category.objects.exists():
        starters = tomllib.loads(
            files("annotation").joinpath("data/categories.toml").read_text("utf-8")
        )
        Category.objects.bulk_create(Category(slug=slug, **row) for slug, row in starters.items())


def move_up(category: Category) -> None:
    """Swap its number key with that of the category before it."""
    order = list(Category.objects.all())
    order.insert(max(order.index(category) - 1, 0), order.pop(order.index(category)))
    for position, each in enumerate(order):
        each.position = position
    Category.objects.bulk_update(order, ["position"])


def remove(category: Category) -> None:
    if Category.objects.count() == 1:
        raise UserError("A finding needs a category, so add another before you remove this one.")
    try:
        category.delete()
    except ProtectedError:
        raise UserError("Findings use this category, so it stays. You can rename it.") from None
