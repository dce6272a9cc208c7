"""Groups and categories, among the labels that people made up in another tool."""

import re
from collections.abc import Iterator
from functools import cached_property

from annotation.models import Category
from crawler.models import TargetGroup
from crawler.readers.coding import Mark
from crawler.readers.columns import key
from ml.records import Finding

_PLURAL = re.compile("(?:ler|lar|s)$")
_PARTS = re.compile("[,/]| or ")


class LabelNames:
    """A label that names neither, such as "Yer", is no fault: its passage is kept without it."""

    @cached_property
    def _groups(self) -> dict[str, str]:
        return {
            _PLURAL.sub("", key(name)): group.slug
            for group in TargetGroup.objects.all()
            for name in (group.name_tr, group.name_en, group.slug)
        }

    @cached_property
    def _categories(self) -> dict[str, str]:
        """A part is enough, such as "Hakaret" for "Küfür, hakaret, aşağılama"."""
        return {
            key(part): category.slug
            for category in Category.objects.all()
            for name in (category.name_tr, category.name_en, category.slug)
            for part in (*_PARTS.split(name), name)
        }

    def findings(self, mark: Mark) -> Iterator[Finding]:
        """One for each pair of a group and a category that its labels name."""
        keys = list(map(key, mark.labels))
        groups = {self._groups.get(_PLURAL.sub("", label)) for label in keys} - {None}
        categories = set(map(self._categories.get, keys)) - {None}
        if groups or categories or mark.span or mark.in_title:
            passages = (mark.span,) if mark.span else ()
            for group in sorted(groups, key=str) or [None]:
                for category in sorted(categories, key=str) or [None]:
                    yield Finding(
                        group=group, category=category, passages=passages, in_title=mark.in_title
                    )
