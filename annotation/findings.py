"""Findings between their tables and the value that files and `ml` use."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from annotation.models import Category, Decision, Finding, Passage, Vote
from crawler.models import Article, Bilingual, TargetGroup
from ml import records
from ml.text import Span, ascii_fold


class Marked(NamedTuple):
    """A finding to be stored, and whose it is."""

    article: Article
    owner: Vote | Decision | None
    finding: records.Finding


class Terms:
    """Looks up groups and categories by slug, or by name in either language."""

    @cached_property
    def _groups(self) -> dict[str, int]:
        return _index(TargetGroup.objects.all())

    @cached_property
    def _categories(self) -> dict[str, int]:
        return _index(Category.objects.all())

    def ids(self, finding: records.Finding) -> tuple[int | None, int | None]:
        """The finding's group and category, or a ValueError that names the unknown one."""
        if finding.group and _key(finding.group) not in self._groups:
            raise ValueError(f"there is no target group {finding.group[:40]!r}; add it or mend it")
        if finding.category and _key(finding.category) not in self._categories:
            slugs = ", ".join(Category.objects.values_list("slug", flat=True))
            raise ValueError(f"there is no category {finding.category[:40]!r}; use one of {slugs}")
        return (
            self._groups.get(_key(finding.group or "")),
            self._categories.get(_key(finding.category or "")),
        )


def store_findings(marked: Sequence[Marked]) -> None:
    """Passages that one owner gave the same group and category become one finding."""
    terms = Terms()
    merged: dict[object, tuple[Finding, set[Span]]] = {}
    for article, owner, finding in marked:
        group, category = terms.ids(finding)
        blank = Finding(
            article=article,
            vote=owner if isinstance(owner, Vote) else None,
            decision=owner if isinstance(owner, Decision) else None,
            group_id=group,
            category_id=category,
        )
        row, spans = merged.setdefault((article, owner, group, category), (blank, set()))
        row.in_title |= finding.in_title
        spans.update(finding.passages)
    Finding.objects.bulk_create(row for row, _ in merged.values())
    Passage.objects.bulk_create(
        Passage(finding=row, start=start, end=end)
        for row, spans in merged.values()
        for start, end in spans
        if start < end
    )


def as_value(finding: Finding) -> records.Finding:
    return records.Finding(
        group=finding.group.slug if finding.group else None,
        category=finding.category.slug if finding.category else None,
        passages=tuple(Span(passage.start, passage.end) for passage in finding.passages.all()),
        in_title=finding.in_title,
    )


def _key(name: str) -> str:
    return "".join(filter(str.isalnum, ascii_fold(name)))


def _index(terms: Iterable[Bilingual]) -> dict[str, int]:
    terms = list(terms)
    names = {_key(name): term.pk for term in terms for name in (term.name_tr, term.name_en)}
    return names | {_key(term.slug): term.pk for term in terms}
