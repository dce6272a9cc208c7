"""Agreement per pair of coders, per group, per category and per month."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from typing import NamedTuple

from django.contrib.auth import get_user_model
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrPromise

from annotation.agreement import JUDGED, Agreement, Pair, agreement, days
from annotation.models import Category, Finding
from crawler.alphabet import alphabetical
from crawler.models import Bilingual, NamedGroup, TargetGroup


class Row(NamedTuple):
    key: str
    label: str
    agreement: Agreement


class Breakdown(NamedTuple):
    title: StrPromise
    question: StrPromise
    rows: Callable[[Sequence[Pair]], list[Row]]


def _by_pair(pairs: Sequence[Pair]) -> list[Row]:
    """In alphabetical order, because these figures are no ranking."""
    names: dict[int | None, str] = dict(get_user_model().objects.values_list("id", "username"))
    names[None] = gettext("Imported vote")
    place = {
        coder: i for i, coder in enumerate(sorted(names, key=lambda c: alphabetical(names[c])))
    }
    own: dict[tuple[int | None, int | None], list[Pair]] = defaultdict(list)
    for pair in pairs:
        # Cohen's kappa is about two people, so each keeps their side whoever read first.
        if place[pair.first_coder] > place[pair.second_coder]:
            pair = pair.swapped()
        own[pair.first_coder, pair.second_coder].append(pair)
    return [
        Row(f"{a or 0}-{b or 0}", f"{names[a]} · {names[b]}", agreement(own[a, b]))
        for a, b in sorted(own, key=lambda coders: [place[coder] for coder in coders])
    ]


def _by_named_group(pairs: Sequence[Pair]) -> list[Row]:
    by_article = {pair.article: pair for pair in pairs}
    naming: dict[int, list[Pair]] = defaultdict(list)
    for article, group in NamedGroup.objects.values_list("article", "group"):
        if pair := by_article.get(article):
            naming[group].append(pair)
    return [Row(g.slug, str(g), agreement(naming[g.id])) for g in _groups() if g.id in naming]


def _by_target(pairs: Sequence[Pair]) -> list[Row]:
    return [row for row in _by_finding(pairs, "group", _groups()) if _was_found(row)]


def _by_category(pairs: Sequence[Pair]) -> list[Row]:
    return _by_finding(pairs, "category", Category.objects.all())


def _by_month(pairs: Sequence[Pair]) -> list[Row]:
    day_of = days()
    months: dict[date, list[Pair]] = defaultdict(list)
    for pair in pairs:
        if day := day_of.get(pair.article):
            months[day.replace(day=1)].append(pair)
    return [
        Row(f"{month:%Y-%m}", date_format(month, "F Y"), agreement(months[month]))
        for month in sorted(months, reverse=True)
    ]


def _by_finding(pairs: Sequence[Pair], field: str, terms: Iterable[Bilingual]) -> list[Row]:
    """Imported votes have no findings, and would count as agreeing that there are none."""
    judged = [p for p in pairs if p.is_blind and (p.first, p.second) in JUDGED]
    if not judged:
        return []
    sides = {p.first_vote: p.article for p in judged}, {p.second_vote: p.article for p in judged}
    articles = set(sides[0].values())
    votes: dict[int, set[int]] = defaultdict(set)
    for term_id, vote in Finding.objects.filter(vote__independent=True).values_list(field, "vote"):
        votes[term_id].add(vote)
    rows = []
    for term in terms:
        first, second = ({side[vote] for vote in votes[term.pk] if vote in side} for side in sides)
        cells = (first & second, first - second, second - first, articles - (first | second))
        rows.append(Row(term.slug, str(term), Agreement(dict(zip(JUDGED, cells, strict=True)))))
    return rows


def _was_found(row: Row) -> bool:
    return row.agreement.table.neither < row.agreement.table.n


def _groups() -> list[TargetGroup]:
    return sorted(TargetGroup.objects.all(), key=alphabetical)


BREAKDOWNS = {
    "month": Breakdown(
        _("Over time"),
        _("Is it hateful? By the month of the second vote. Imported votes have no date."),
        _by_month,
    ),
    "pair": Breakdown(
        _("Pairs of coders"),
        _("Is it hateful? The coder who is named first counts as the first."),
        _by_pair,
    ),
    "group": Breakdown(
        _("Named groups"),
        _("Is it hateful? Over the articles that name the group."),
        _by_named_group,
    ),
    "target": Breakdown(
        _("Targeted groups"),
        _("Did the coder mark hate against this group? Imported votes have no findings."),
        _by_target,
    ),
    "category": Breakdown(
        _("Categories"),
        _("Did the coder mark this category? Imported votes have no findings."),
        _by_category,
    ),
}
