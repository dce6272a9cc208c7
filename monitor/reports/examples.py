"""Confirmed articles as a report quotes them."""

from collections.abc import Sequence

from django.utils.formats import date_format
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from annotation.labels import labels_of
from annotation.models import Finding
from crawler.models import Article
from monitor.dashboards.selection import UNKNOWN, Selection
from monitor.reports.document import Example, Quotation

MOST_EXAMPLES = 50
LONGEST_PASSAGE = 1500


def examples(ids: Sequence[int], selection: Selection) -> list[Example]:
    """Only a decision's own findings are quoted, so nothing in them comes from a volunteer."""
    articles = Article.objects.select_related("outlet").defer("original_text").in_bulk(ids)
    labels = labels_of(list(articles.values()))
    return [
        Example(
            article=pk,
            headline=article.title or _("(no headline)"),
            byline=_byline(article),
            quotations=[
                _quotation(article, finding)
                for finding in labels[pk].findings_of(labels[pk].decision)
                if _fits(finding, selection)
            ],
        )
        for pk in ids
        if (article := articles.get(pk))
    ]


def _fits(finding: Finding, selection: Selection) -> bool:
    asked = ((selection.group, finding.group), (selection.category, finding.category))
    return all(key in ("", term.slug if term else UNKNOWN) for key, term in asked)


def _byline(article: Article) -> str:
    parts = [
        article.outlet.name if article.outlet else _("Unknown outlet"),
        date_format(article.date, "j F Y") if article.date else "",
        _("page %(page)s") % {"page": article.page} if article.page else "",
        article.author,
    ]
    return " · ".join(filter(None, parts))


def _quotation(article: Article, finding: Finding) -> Quotation:
    passages = [article.title] * finding.in_title
    passages += [article.text[passage.start : passage.end] for passage in finding.passages.all()]
    return Quotation(
        key=f"{finding.group_id}/{finding.category_id}",
        about=" · ".join(str(term) for term in (finding.group, finding.category) if term),
        passages=[Truncator(" ".join(text.split())).chars(LONGEST_PASSAGE) for text in passages],
    )
