"""The categories that a new installation starts with."""

import tomllib
from importlib.resources import files

from annotation.models import Category


def seed_categories(**_signal: object) -> None:
    if not Category.objects.exists():
        starters = tomllib.loads(
            files("annotation").joinpath("data/categories.toml").read_text("utf-8")
        )
        Category.objects.bulk_create(Category(slug=slug, **row) for slug, row in starters.items())
